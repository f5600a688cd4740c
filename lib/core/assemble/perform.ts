import { buildClient, contract, isOperationName, type WholeClient } from "@/lib/contract";
import type { Declaration } from "@/lib/contract/declare";
import type { Result } from "@/lib/contract/errors";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import { run } from "./run";

/** Runs an operation by its exported name, and returns a refusal as a value. */
export async function perform(
  cairn: Cairn,
  caller: Caller,
  name: string,
  input: unknown,
): Promise<Result<unknown>> {
  if (!isOperationName(name)) return { ok: false, code: "not_found", error: "There is no such operation." };
  try {
    const declaration: Declaration = contract[name];
    return { ok: true, data: await run(cairn, caller, declaration, input as Record<string, unknown>) };
  } catch (error) {
    return { ok: false, ...asCairnError(cairn, error).toJSON() };
  }
}

/** Every operation as a method, run in this process as the given caller. */
export function clientFor(cairn: Cairn, caller: Caller): WholeClient {
  return buildClient((declaration, input, { idempotencyKey = caller.idempotencyKey, runId = caller.runId }) =>
    run(cairn, { ...caller, idempotencyKey, runId }, declaration, input as Record<string, unknown>),
  );
}
