import type { CallToolResult } from "@modelcontextprotocol/server";
import type { CairnError } from "@/lib/contract/errors";
import { isPlainObject, parseJson } from "@/lib/contract/json";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import type { Connection } from "./connection";
import { fitResult, RESULT_SIZE, withNotice } from "./fit-result";
import type { JsonSchema } from "./json-schema";
import { tighten } from "./loose-arguments";
import { findTool, runTool } from "./run-tool";
import type { Arguments, Tool } from "./tool";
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
    return success(await runToFit(connection, tool, tighten(sent, parameters, parseJson) as Arguments));
  } catch (thrown) {
    const error = asCairnError(connection.cairn, thrown, { request_id: connection.caller.requestId });
    if (error.code === "held_for_review")
      return success(fitResult(heldReply(error), RESULT_SIZE[connection.tools]).data);
    return failure(error, parameters);
  }
}

/** The tool's result at a size that clients pass on, with all that the model should know about it inside. */
async function runToFit(connection: Connection, tool: Tool, args: Arguments): Promise<unknown> {
  const { result, notes } = await runTool(connection, tool, args);
  const { data, clipped, items } = tool.isWhole
    ? { data: result }
    : fitResult(result, RESULT_SIZE[connection.tools]);
  const { limit, offset, cursor } = tool.parameters.properties ?? {};
  const pageSize = Number(args.limit ?? limit?.default);
  // A cursor made for the whole page would skip the items that were cut from it.
  if (items !== undefined && cursor && items < pageSize)
    return runToFit(connection, tool, { ...args, limit: items });

  const isHeld = isPlainObject(data) && Array.isArray(data.held) && data.held.length > 0;
  const notices = [...notes, clipped, isHeld ? HELD_NOTICE : undefined];
  if (offset && Array.isArray(data)) {
    const next = `Call again with offset ${Number(args.offset ?? 0) + data.length}, or narrow the search.`;
    if (items !== undefined)
      notices.push(`There are more entries: only ${data.length} fit in one result. ${next}`);
    else if (data.length === pageSize)
      notices.push(`This page is full, so there may be more entries. ${next}`);
  } else if (items !== undefined) {
    const advice =
      tool.declaration.effect === "read" ? "Narrow the call to see them." : "The whole call took effect.";
    notices.push(`There are more items: lists were cut to their first ${items}. ${advice}`);
  }
  return withNotice(data, notices);
}

export function heldReply({ code, message, details }: CairnError): Arguments {
  return { status: code, message, held: details.held };
}

function success(data: unknown): CallToolResult {
  return {
    content: [{ type: "text", text: JSON.stringify(data) }],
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
