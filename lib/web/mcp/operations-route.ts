import type { Context } from "hono";
import type { CairnError, ErrorCode } from "@/lib/contract/errors";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { failureOf } from "../failure";
import { readJsonObject } from "../http/body";
import { callerOf } from "../http/caller";
import { errorReply, json } from "../http/reply";
import { playbookId } from "../playbooks/translate";
import { heldReply } from "./call-tool";
import { openConnection } from "./connection";
import { RPC_CODES } from "./rpc-codes";
import { findTool, runTool } from "./run-tool";

const REFUSALS: Partial<Record<ErrorCode, { code: number; status: number }>> = {
  invalid_input: { code: RPC_CODES.badArguments, status: 400 },
  too_large: { code: RPC_CODES.badArguments, status: 413 },
  unauthorized: { code: RPC_CODES.denied, status: 401 },
  forbidden: { code: RPC_CODES.denied, status: 401 },
  not_found: { code: RPC_CODES.missing, status: 404 },
};

/** A tool over plain HTTP. Its caller is a program, so arguments are strict and results whole. */
export async function serveOperation(
  cairn: Cairn,
  http: Context,
  guid: string,
  name: string,
): Promise<Response> {
  try {
    const caller = await callerOf(cairn, http.req.raw, "playbooks");
    const connection = await openConnection(cairn, caller, { bankArgument: "bank", bank: playbookId(guid) });
    if (connection.refusal) throw connection.refusal;
    const { result } = await runTool(
      connection,
      findTool(connection, name),
      await readJsonObject(cairn, http, { isKeyless: connection.actor.type === "anonymous" }),
    );
    return json(result);
  } catch (thrown) {
    const error = failureOf(cairn, http, thrown);
    return error.code === "held_for_review" ? json(heldReply(error), error.status) : refusal(error);
  }
}

function refusal(error: CairnError): Response {
  const { code, status } = REFUSALS[error.code] ?? {
    code: RPC_CODES.failed,
    status: error.status === 409 ? 422 : error.status,
  };
  return errorReply(error, { error: error.message, code }, status);
}
