import { CairnError } from "@/lib/contract/errors";
import { isPlainObject } from "@/lib/contract/json";
import { isUuid } from "@/lib/contract/schemas/common";
import { run } from "@/lib/core/assemble/run";
import { refuseMistypedBank } from "@/lib/core/features/banks/reach-bank";
import { authorize } from "@/lib/core/kernel/request/scope";
import type { Connection } from "./connection";
import type { Arguments, Tool } from "./tool";
import { callableTools, parametersAt, takesBank, toolsAt } from "./tool-list";

/** A model that edits what it read sends these back too. They cannot be written. */
const READ_ONLY_FIELDS = ["updated_at", "version", "access_count"];

export function findTool(connection: Connection, name: string): Tool {
  const tool = toolsAt(connection).find((each) => each.name === name);
  if (tool) return tool;
  const names = callableTools(connection).map((each) => each.name);
  throw new CairnError(
    "not_found",
    `There is no tool ${JSON.stringify(name.slice(0, 80))}. The tools are ${names.join(", ") || "none"}.`,
  );
}

export async function runTool(
  connection: Connection,
  tool: Tool,
  sent: Arguments,
): Promise<{ result: unknown; notes: string[] }> {
  authorize(connection.actor, tool.declaration);
  const { [connection.bankArgument]: named, ...rest } = sent;
  const args = Object.fromEntries(
    Object.entries(takesBank(tool) ? rest : sent).filter(
      ([field]) => tool.name !== "write_memory" || !READ_ONLY_FIELDS.includes(field),
    ),
  );
  const unknown = Object.keys(args).filter(
    (field) => !Object.hasOwn(tool.parameters.properties ?? {}, field),
  );
  if (unknown.length > 0)
    throw invalid(
      `${tool.name} has no argument ${JSON.stringify(unknown.join(", ").slice(0, 200))}.`,
      unknown,
    );

  const bank = takesBank(tool) ? chooseBank(connection, tool, named) : undefined;
  if (bank !== undefined && !connection.bank && !isUuid(bank))
    await refuseMistypedBank(connection.cairn, connection.caller, connection.actor, bank);
  const input = tool.toInput(args, { ...connection.bound, bank });
  const output = await run(connection.cairn, connection.caller, tool.declaration, input);
  const { warnings = [] } = output as { warnings?: string[] };
  const result = tool.toResult(output, input, args);
  const unsaid = isPlainObject(result) && "warnings" in result ? [] : warnings;
  return { result, notes: [...unsaid, ...(tool.toNotes?.(output) ?? [])] };
}

function chooseBank(connection: Connection, tool: Tool, named: unknown): string | undefined {
  const { bound, bank, bankArgument, defaultBank } = connection;
  if (bound.bank !== undefined) {
    if (named === undefined || named === null || [bound.bank, bank?.id, bank?.name].includes(named as string))
      return bound.bank;
    throw invalid(`This connection is fixed to one bank, so leave out ${bankArgument}.`, [bankArgument]);
  }
  if (typeof named === "string" && named !== "") return named;

  const { required = [] } = parametersAt(connection, tool);
  if (!named && !required.includes(bankArgument)) return tool.target === "bank" ? defaultBank : undefined;
  throw invalid(`${bankArgument} is required: the name or id of a bank, as text. list_banks shows them.`, [
    bankArgument,
  ]);
}

function invalid(message: string, fields: string[]): CairnError {
  return new CairnError("invalid_input", message, { fields: fields.slice(0, 5) });
}
