import type { z } from "zod";
import type { Permission } from "./permissions";

export type HttpMethod = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** What a caller is to a bank, weakest first. `public` is a stranger to a public bank. */
export const BANK_ROLES = ["public", "reader", "writer", "owner"] as const;
export type BankRole = (typeof BANK_ROLES)[number];

/** Who may do something. */
export interface Rule {
  /** `anyone` needs no credential; `account` needs a signed-in person, not a key. */
  permission: Permission | "anyone" | "account";
  effect: "read" | "write" | "destroy";
  /** The role needed in the bank. Default: `reader` to read, else `writer`. `public` also admits anonymous callers. */
  access?: BankRole;
  /** A name that no bank has yet creates one. */
  createsBank?: boolean;
  /** A key with only `memory:propose` may call it, and its changes wait for review. */
  proposable?: boolean;
}

export interface Declaration<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType>
  extends Rule {
  name: string;
  summary: string;
  /** Its route below `/api/v1`. Input fields that the path does not name go in the query (GET, DELETE) or body. */
  http?: `${HttpMethod} /${string}`;
  mcp?: { tool: string; description: string };
  input: Input;
  output: Output;
}

export type Routed<I extends z.ZodObject = z.ZodObject, O extends z.ZodType = z.ZodType> = Declaration<I, O> &
  Required<Pick<Declaration, "http">>;

export type Input<D extends Declaration> = z.input<D["input"]>;
export type ParsedInput<D extends Declaration> = z.output<D["input"]>;
export type Output<D extends Declaration> = z.output<D["output"]>;

/** Any reply also says what was repaired in the request. */
export type Reply<D extends Declaration> = Output<D> & { warnings?: string[] };

/** The overloads keep in its type whether an operation has a route, which decides whether the HTTP client has it. */
export function declare<I extends z.ZodObject, O extends z.ZodType>(declaration: Routed<I, O>): Routed<I, O>;
export function declare<I extends z.ZodObject, O extends z.ZodType>(
  declaration: Declaration<I, O>,
): Declaration<I, O>;
export function declare(declaration: Declaration): Declaration {
  return declaration;
}

export type Route = { method: HttpMethod; path: string };

export function routeOf(declaration: Declaration): Route | undefined {
  if (!declaration.http) return undefined;
  const [method, path] = declaration.http.split(" ") as [HttpMethod, string];
  return { method, path };
}

export function pathParameters(path: string): string[] {
  return [...path.matchAll(/\{(\w+)\}/g)].map((match) => match[1] as string);
}

export function hasBody(method: HttpMethod): boolean {
  return method !== "GET" && method !== "DELETE";
}
