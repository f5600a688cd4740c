import { type Command, Option } from "commander";
import { connection } from "@/lib/cli/connect";
import { bridge } from "@/lib/cli/mcp-bridge";

interface McpOptions {
  bank?: string;
  user?: string;
  session?: string;
  tools?: string;
}

export function registerMcp(program: Command): void {
  program
    .command("mcp")
    .description("serve MCP on standard input and output, for clients that start their servers as commands")
    .option("--bank <bank>", "fix the bank, by name or id; otherwise tools take it as an argument")
    .option("--user <name>", "add the memory and load_context tools, for this user")
    .option("--session <name>", "the user's session, for context memory")
    .addOption(
      new Option("--tools <set>", "core offers only the few that most agents need").choices(["core", "full"]),
    )
    .action(serveMcp);
}

async function serveMcp({ bank, user, session, tools }: McpOptions, command: Command): Promise<void> {
  const { url, apiKey } = connection(command);
  const endpoint = new URL(`${url}/api/mcp${bank === undefined ? "" : `/${encodeURIComponent(bank)}`}`);
  if (user !== undefined) endpoint.searchParams.set("user", user);
  if (session !== undefined) endpoint.searchParams.set("session", session);
  if (tools === "core") endpoint.searchParams.set("tools", tools);
  await bridge({ endpoint, apiKey }, process.stdin, process.stdout);
}
