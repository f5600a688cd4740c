import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import { BANK_ROLES } from "@/lib/contract/declare";
import { resource } from "@/lib/core/kernel/context/cairn";
import { bankNeedOf, permits } from "@/lib/core/kernel/request/scope";
import type { Connection } from "./connection";
import { coreTools } from "./core-tools";
import { declaredTools } from "./declared-tools";
import { type JsonSchema, toToolSchema } from "./json-schema";
import { MAPPED_TOOLS } from "./mapped-tools";
import type { Tool } from "./tool";

/** The tools that make sense at this address, whoever is calling. */
export function toolsAt({ cairn, bound, tools }: Connection): Tool[] {
  const all = resource(cairn, "mcp-tools", () => [...MAPPED_TOOLS, ...declaredTools()]);
  const offered = tools === "core" ? coreTools(all, bound.user !== undefined) : all;
  return offered.filter(({ target }) => {
    if (target === "user") return bound.user !== undefined;
    return target !== "account" || bound.bank === undefined;
  });
}

export function callableTools(connection: Connection): Tool[] {
  const { actor, bank } = connection;
  return toolsAt(connection).filter(({ declaration, target }) => {
    if (!permits(actor, declaration)) return false;
    if (!bank || target === "user") return true;
    return BANK_ROLES.indexOf(bank.role) >= BANK_ROLES.indexOf(bankNeedOf(declaration).access);
  });
}

export function takesBank({ target }: Tool): boolean {
  return target === "bank" || target === "any-bank";
}

/** The tool's parameters, with the bank added where the model must or may choose it. */
export function parametersAt({ bound, bankArgument, defaultBank }: Connection, tool: Tool): JsonSchema {
  if (bound.bank !== undefined || !takesBank(tool)) return tool.parameters;
  const { properties, required = [] } = tool.parameters;
  const isRequired = bankArgument === "playbook_id" || (tool.target === "bank" && defaultBank === undefined);
  const description = isRequired
    ? "A bank's name or id, from list_banks."
    : "A bank's name or id. Usually left out.";
  return {
    ...tool.parameters,
    properties: { [bankArgument]: { type: "string", description }, ...properties },
    required: isRequired ? [bankArgument, ...required] : required,
  };
}

export function listTools(connection: Connection): ListedTool[] {
  return callableTools(connection).map((tool) => {
    const { name, description, result, declaration } = tool;
    const outputSchema =
      result && resource(connection.cairn, `mcp-result-${name}`, () => toToolSchema(result, "output"));
    return {
      name,
      title: name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " "),
      description,
      inputSchema: parametersAt(connection, tool) as ListedTool["inputSchema"],
      ...(outputSchema && { outputSchema: outputSchema as ListedTool["outputSchema"] }),
      annotations: {
        readOnlyHint: declaration.effect === "read",
        destructiveHint: declaration.effect === "destroy",
        openWorldHint: false,
      },
    };
  });
}
