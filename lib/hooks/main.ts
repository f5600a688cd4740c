// The program that coding agents run: `hook.cjs CLIENT` for a hook, and `hook.cjs CLIENT mcp` for the MCP server.
// `cairn connect` copies it beside the connections. It runs before every prompt, so it loads nothing but Node's own modules.
import { readFileSync } from "node:fs";
import { type ClientId, findLink } from "./connections";
import { handleEvent } from "./handle-event";
import { serveMcp } from "./mcp-server";
import { type HookResult, readEvent, toOutput } from "./protocol";

const [client, mode] = process.argv.slice(2) as [ClientId, string?];

/** Always prints one JSON object and exits with 0, since anything else can block the person's prompt. */
async function runHook(): Promise<void> {
  let eventName = "";
  let result: HookResult = {};
  try {
    const input = JSON.parse(readFileSync(0, "utf8"));
    eventName = input.hook_event_name;
    const event = readEvent(client, input);
    const link = event && findLink(__dirname, client, event.folders);
    if (link) result = await handleEvent(link, event);
  } catch (error) {
    console.error(`cairn: ${error}`);
  }
  process.stdout.write(`${JSON.stringify(toOutput(client, eventName, result))}\n`, () => process.exit(0));
}

/** Cursor starts a server in the home folder, and names its project in a variable. */
function projectFolders(): (string | undefined)[] {
  const roots = client === "cursor" ? process.env.WORKSPACE_FOLDER_PATHS?.split(",") : undefined;
  return roots ?? [process.cwd()];
}

if (mode === "mcp") void serveMcp(() => findLink(__dirname, client, projectFolders()));
else void runHook();
