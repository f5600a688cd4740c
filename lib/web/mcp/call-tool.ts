import type { CallToolResult } from "@modelcontextprotocol/server";
import type { CairnError } from "@/lib/contract/errors";
import { isPlainObject, parseJson } from "@/lib/contract/json";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import type { Connection } from "./connection";
import { fitResult } from "./fit-result";
import type { JsonSchema } from "./json-schema";
import { tighten } from "./loose-arguments";
import { findTool, runTool } from "./run-tool";
import type { Arguments } from "./tool";
import { parametersAt } from "./tool-list";

const HELD_NOTICE =
  "The changes listed in held were not made. They wait in the review inbox for a person; do not send them again.";

/** Never throws: a failure is a result that the model can read and act on. */
export async function callTool(
  connection: Connection,
  name: string,
  sent: Arguments,
): Promise<CallToolResult> {
  let parameters: JsonSchema | undefined;
  try {
    const tool = findTool(connection, name);
    parameters = parametersAt(connection, tool);
    const { result, notes } = await runTool(
      connection,
      tool,
      tighten(sent, parameters, parseJson) as Arguments,
    );
    const { data, notice } = tool.isWhole ? { data: result, notice: undefined } : fitResult(result);
    const isHeld = isPlainObject(data) && Array.isArray(data.held) && data.held.length > 0;
    return success(data, [...notes, notice, isHeld ? HELD_NOTICE : undefined]);
  } catch (thrown) {
    const error = asCairnError(connection.cairn, thrown, { request_id: connection.caller.requestId });
    if (error.code === "held_for_review") return success(fitResult(heldReply(error)).data, []);
    return failure(error, parameters);
  }
}

export function heldReply({ code, message, details }: CairnError): Arguments {
  return { status: code, message, held: details.held };
}

function success(data: unknown, notices: (string | undefined)[]): CallToolResult {
  const texts = [JSON.stringify(data), ...notices.filter((notice) => notice !== undefined)];
  return {
    content: texts.map((text) => ({ type: "text", text })),
    ...(isPlainObject(data) && { structuredContent: data }),
  };
}

export function failure(error: CairnError, parameters?: JsonSchema): CallToolResult {
  const usage = parameters && error.details.fields ? ` ${usageOf(parameters)}` : "";
  return { isError: true, content: [{ type: "text", text: error.message + usage }] };
}

function usageOf({ properties = {}, required = [] }: JsonSchema): string {
  const optional = Object.keys(properties).filter((field) => !required.includes(field));
  return `Required arguments: ${required.join(", ") || "none"}. Optional: ${optional.join(", ") || "none"}.`;
}
