import { Argument, type Command } from "commander";
import type { ConnectFlags } from "@/lib/cli/coding-agents/plan";
import { CLIENT_IDS, type ClientId } from "@/lib/hooks/connections";

const HELP = `
Run it in a repository. The first time, it needs --setup-key from the dashboard's Connect page, or a CAIRN_API_KEY with
memory:write, bank:manage and key:manage. The hooks that it installs need no variable.`;

export function registerConnect(program: Command): void {
  program
    .command("connect")
    .description("give a coding agent memory of this repository, through hooks and MCP")
    .addArgument(new Argument("<client>", "the coding agent").choices(CLIENT_IDS))
    .option("--bank <bank>", "the bank's name or id (default: the repository's own)")
    .option("--capture", "keep each prompt and final answer in a private bank (the default at first)")
    .option("--no-capture", "keep no prompts or answers")
    .option("--import", "import the rule files and the client's memory folder, also on a later run")
    .option("--no-import", "import nothing")
    .option("--setup-key <key>", "a key from the Connect page, which is revoked once it has been used")
    .option("--remove", "undo it for this repository; the banks stay")
    .option("--dry-run", "show the plan and change nothing")
    .option("-y, --yes", "ask nothing")
    .addHelpText("after", HELP)
    .action(run);
}

async function run(
  client: ClientId,
  flags: ConnectFlags & { remove?: boolean },
  command: Command,
): Promise<void> {
  const act = flags.remove
    ? (await import("@/lib/cli/coding-agents/disconnect-client")).disconnectClient
    : (await import("@/lib/cli/coding-agents/connect-client")).connectClient;
  const dialogue = (await import("@/lib/cli/coding-agents/dialogue")).openDialogue(command);
  await act(client, flags, command, dialogue).finally(dialogue.close);
}
