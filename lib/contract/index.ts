import type { Declaration, Input, Reply } from "./declare";
import * as contract from "./operations";

export { contract };

export type OperationName = keyof typeof contract;
export type InputOf<Name extends OperationName> = Input<(typeof contract)[Name]>;
export type OutputOf<Name extends OperationName> = Reply<(typeof contract)[Name]>;

export interface CallOptions {
  /** Sending a write again with the same key returns the first reply and changes nothing. */
  idempotencyKey?: string;
  /** Labels the call's changes, so that the run can be found and rolled back. */
  runId?: string;
  signal?: AbortSignal;
  /** Overrides the HTTP client's number of further attempts. */
  retries?: number;
}

type Method<Name extends OperationName> =
  Record<never, never> extends InputOf<Name>
    ? (input?: InputOf<Name>, options?: CallOptions) => Promise<OutputOf<Name>>
    : (input: InputOf<Name>, options?: CallOptions) => Promise<OutputOf<Name>>;

/** One method for each operation, as in process. */
export type WholeClient = { [Name in OperationName]: Method<Name> };

/** One method for each operation that has a route, the same over HTTP and in process. */
export type Client = {
  [Name in OperationName as (typeof contract)[Name] extends { http: string } ? Name : never]: Method<Name>;
};

export const declarations = Object.entries(contract) as [OperationName, Declaration][];

export function isOperationName(name: string): name is OperationName {
  return Object.hasOwn(contract, name);
}

export function buildClient(
  call: (declaration: Declaration, input: unknown, options: CallOptions) => Promise<unknown>,
  among = declarations,
): WholeClient {
  const methods = among.map(([name, declaration]) => [
    name,
    (input: unknown = {}, options: CallOptions = {}) => call(declaration, input, options),
  ]);
  return Object.fromEntries(methods) as WholeClient;
}
