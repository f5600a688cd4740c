import { randomUUID } from "node:crypto";
import { buildClient, type CallOptions, type Client, declarations } from "@/lib/contract";
import { type Declaration, hasBody, pathParameters, type Route, routeOf } from "@/lib/contract/declare";
import { CairnError } from "@/lib/contract/errors";
import { repairText } from "@/lib/contract/json";
import { asTransportError, type ClientOptions, type Connection, connect, withRetries } from "./connection";
import { type TransferMethods, transferMethods } from "./transfer";

const ROUTED = declarations.filter(([, { http }]) => http);

function pathSegment(name: string, value: unknown): string {
  const text = String(value ?? "");
  // A URL drops these, which would address a different route.
  if (text === "" || text === "." || text === "..") {
    throw new CairnError("invalid_input", `${name} is required, and cannot be "." or "..".`);
  }
  return encodeURIComponent(repairText(text));
}

function refuseUnwritableNumber(field: string, value: unknown): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) {
    throw new CairnError(
      "invalid_input",
      `${field} is ${value}, which JSON cannot hold. Send it as a string.`,
    );
  }
  return value;
}

function requestFor(
  declaration: Declaration,
  input: Record<string, unknown>,
): { path: string; init: RequestInit } {
  const route = routeOf(declaration) as Route;
  const { method } = route;
  const inPath = pathParameters(route.path);
  const path = `/api/v1${route.path.replace(/\{(\w+)\}/g, (_, name: string) => pathSegment(name, input[name]))}`;
  const fields = Object.entries(input).filter(
    ([name, value]) => !inPath.includes(name) && value !== undefined,
  );

  if (hasBody(method)) {
    const body = JSON.stringify(Object.fromEntries(fields), refuseUnwritableNumber);
    return { path, init: { method, body, headers: { "content-type": "application/json" } } };
  }
  const query = new URLSearchParams(
    fields.flatMap(([name, value]) =>
      [value].flat().flatMap((item) => (item === null ? [] : [[name, String(item)]])),
    ),
  );
  return { path: query.size > 0 ? `${path}?${query}` : path, init: { method } };
}

function call(
  connection: Connection,
  declaration: Declaration,
  input: unknown,
  options: CallOptions,
): Promise<unknown> {
  const { path, init } = requestFor(declaration, input as Record<string, unknown>);
  // One key for every attempt, so that a write whose reply was lost is not made twice.
  const idempotencyKey = declaration.effect === "read" ? undefined : (options.idempotencyKey ?? randomUUID());

  return withRetries(options.retries ?? connection.retries, options.signal, async () => {
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(new DOMException("", "TimeoutError")), connection.timeoutMs);
    const signal = options.signal ? AbortSignal.any([options.signal, limit.signal]) : limit.signal;
    try {
      return await (await connection.send(path, { ...init, signal }, { ...options, idempotencyKey })).json();
    } catch (error) {
      throw asTransportError(error, connection.url, options.signal);
    } finally {
      clearTimeout(timer);
    }
  });
}

export type HttpClient = Client & TransferMethods & { connection: Connection };

/** A method for every `/api/v1` operation. Each throws `CairnError` when it is refused. */
export function createClient(options: ClientOptions = {}): HttpClient {
  const connection = connect(options);
  return {
    ...buildClient(async (...request) => call(connection, ...request), ROUTED),
    ...transferMethods(connection),
    connection,
  };
}
