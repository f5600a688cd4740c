import { v7 as uuidv7 } from "uuid";
import { z } from "zod";
import { contract, isOperationName, type OperationName } from "@/lib/contract";
import { CairnError, type ErrorCode, type Result } from "@/lib/contract/errors";
import { parseJson } from "@/lib/contract/json";
import type { Changed } from "@/lib/contract/updates";
import type { Caller } from "../host";
import { MAX_CALLS_PER_ACTION } from "./limits";

const Calls = z.array(z.object({ name: z.string(), input: z.unknown() })).max(MAX_CALLS_PER_ACTION);
type Call = z.infer<typeof Calls>[number];

export type Perform = (
  name: OperationName,
  input: unknown,
  call: Pick<Caller, "requestId" | "onChanged">,
) => Promise<Result<unknown>>;

/** What the browser needs to know of a call besides its reply. */
export interface Receipt {
  /** Rolling this back undoes the call. */
  request_id: string;
  /** The call removed something for good, so the browser must not go on holding it. */
  has_destroyed: boolean;
  changes: Changed[];
}

export type Outcome = Result<unknown> & Partial<Receipt>;

function refusal(code: ErrorCode, error: string): Result<never> {
  return { ok: false, code, error };
}

function readCalls(text: unknown): Call[] {
  const parsed = Calls.safeParse(typeof text === "string" ? parseJson(text) : undefined);
  if (parsed.success) return parsed.data;
  throw new CairnError("invalid_input", `Send a JSON list of at most ${MAX_CALLS_PER_ACTION} calls.`);
}

/** An operation that needs no credential and has no route is a step of signing in, for the server alone. */
export function isForBrowsers(name: string): name is OperationName {
  return (
    isOperationName(name) && (contract[name].permission !== "anyone" || contract[name].http !== undefined)
  );
}

/**
 * Answers the calls that a browser sent in one server action. `perform` is null when nobody is signed in.
 * The outer result is about the request as a whole, and each inner one about a call.
 */
export async function performForBrowser(perform: Perform | null, text: unknown): Promise<Result<Outcome[]>> {
  if (!perform) return refusal("unauthorized", "You are signed out. Sign in and try again.");
  let calls: Call[];
  try {
    calls = readCalls(text);
  } catch (error) {
    if (error instanceof CairnError) return refusal(error.code, error.message);
    throw error;
  }

  const run = async ({ name, input }: Call): Promise<Outcome> => {
    if (!isForBrowsers(name)) return refusal("not_found", "There is no such operation. Reload the page.");
    const request_id = uuidv7();
    const changes: Changed[] = [];
    const result = await perform(name, input, {
      requestId: request_id,
      onChanged: (made) => changes.push(...made),
    });
    return {
      ...result,
      request_id,
      changes,
      has_destroyed: result.ok && contract[name].effect === "destroy",
    };
  };

  // Writes keep the order in which the person made them.
  const results: Outcome[] = [];
  for (const call of calls) results.push(await run(call));
  return { ok: true, data: results };
}
