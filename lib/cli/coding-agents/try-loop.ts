// What `cairn doctor` checks of a connection. It runs the installed commands as the client would.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { CLIENT_IDS, findLink, type Link } from "@/lib/hooks/connections";
import { countUnsent } from "@/lib/hooks/outbox";
import { EVENTS, type Moment } from "@/lib/hooks/protocol";
import { createClient } from "@/lib/sdk";
import { clientOf } from "./clients";
import { filesToWrite } from "./plan";
import { connectHome, hookCommand, serverEntry, withTilde } from "./program";

/** Gives what it found, and throws what is wrong. A warning is for the person to act on, and no failure. */
export type Check = () => Promise<string | { warning: string }>;

const PROBE_MS = 60_000;
const TIMEOUT_MS = 15_000;

export function linksHere(): Link[] {
  return CLIENT_IDS.flatMap((client) => findLink(connectHome(), client, [process.cwd()]) ?? []);
}

async function run(link: Link, command: string, args: string[] | undefined, input: object): Promise<string> {
  const env = { SystemRoot: process.env.SystemRoot } as unknown as NodeJS.ProcessEnv;
  const child = spawn(command, args ?? [], {
    cwd: link.checkout.root,
    env,
    shell: !args,
    timeout: TIMEOUT_MS,
  });
  child.stdin.on("error", () => {}).end(`${JSON.stringify(input)}\n`);
  const [output, errors, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  if (code !== 0 || errors) throw new Error(`${command} failed: ${errors.trim() || `exit code ${code}`}`);
  return output;
}

/** The checks of one connection, in order. Each relies on those before it. */
export function checksOf(link: Link): Record<string, Check> {
  const client = clientOf(link.client);
  const api = createClient({ url: link.url, apiKey: link.key, retries: 0 });
  const again = `Run "cairn connect ${client.id}" again.`;
  const word = randomBytes(8).toString("hex");
  const conversation = `cairn-doctor-${word}`;
  const prompt = `What is the probe ${word}?`;

  async function hook(moment: Moment, fields: object = {}): Promise<string> {
    const hook_event_name = Object.keys(EVENTS[client.id]).find((name) => EVENTS[client.id][name] === moment);
    const input = { hook_event_name, session_id: conversation, cwd: link.checkout.root, ...fields };
    const output = await run(link, hookCommand(client.id), undefined, input);
    const { systemMessage } = JSON.parse(output);
    if (systemMessage) throw new Error(systemMessage);
    return output;
  }

  return {
    async settings() {
      const stale = filesToWrite(client).map(({ path }) => withTilde(path));
      if (stale.length > 0) throw new Error(`Missing or out of date: ${stale.join(", ")}. ${again}`);
      const warning = client.obstacle?.();
      return warning ? { warning } : "the hooks and the MCP server are installed";
    },
    async key() {
      const { name } = await api.getBank({ bank: link.bank.id }).catch((error: Error) => {
        throw new Error(`${error.message} ${again}`);
      });
      return `reaches ${name}`;
    },
    async tools() {
      const { command, args } = serverEntry(client.id);
      const params = { name: "recall", arguments: { query: prompt } };
      const { result, error } = JSON.parse(
        await run(link, command, args, { id: 1, method: "tools/call", params }),
      );
      if (error || result.isError) throw new Error(error?.message ?? result.content[0].text);
      return "the MCP server answers recall";
    },
    async start() {
      if (!(await hook("start", { source: "startup" })).includes("remember"))
        throw new Error(`The hook gave nothing. ${again}`);
      return "a new conversation gets its opening";
    },
    async prompt() {
      const bank = link.bank.id;
      if ((await api.getBank({ bank })).role === "reader")
        return {
          warning: "You can only read this bank, so no lesson can be saved. Ask its owner for writer access.",
        };
      const value = `The probe ${word} was saved by cairn doctor.`;
      const { id } = await api.putMemory({
        bank,
        key: conversation,
        value,
        ttl_ms: PROBE_MS,
        run_id: conversation,
      });
      const output = await hook("prompt", { prompt }).finally(() => api.deleteMemory({ bank, id }));
      if (!output.includes(value))
        throw new Error("A memory that was just saved did not come back for a prompt about it.");
      return "a saved memory comes back for a prompt";
    },
    async capture() {
      if (!link.captureBank) return "is off";
      const bank = link.captureBank.id;
      await hook("answer", { last_assistant_message: `The probe ${word} is a test by cairn doctor.` });
      const [turn] = (await api.listMemories({ bank, search: word })).memories;
      if (!turn)
        throw new Error(`A turn was not kept, and ${countUnsent(link)} wait to be sent. Run this again.`);
      await api.deleteMemory({ bank, id: turn.id });
      return `a turn is kept in ${link.captureBank.name}`;
    },
  };
}
