// The program that the clients run, and the folder that it shares with the connections.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ClientId } from "@/lib/hooks/connections";
import { packagePath } from "@/lib/package";

export interface ServerEntry {
  command: string;
  args: string[];
}

/** Package managers keep these links in place when they upgrade Node. */
const LASTING_NODES = [
  "/opt/homebrew/bin/node",
  "/usr/local/bin/node",
  "/home/linuxbrew/.linuxbrew/bin/node",
];

export function connectHome(): string {
  return join(homedir(), ".cairn", "connect");
}

/** A copy, so that the hooks outlive a cleared npx cache or a moved clone. */
export function programPath(): string {
  return join(connectHome(), "hook.cjs");
}

export function programText(): string {
  return readFileSync(packagePath("dist", "hook.cjs"), "utf8");
}

/** Whether a hook or a server in a client's settings is one that `cairn connect` put there. */
export function isOurs(entry: unknown): boolean {
  return /\.cairn[\\/]+connect[\\/]+hook\.cjs/.test(JSON.stringify(entry) ?? "");
}

function nodePath(): string {
  const running = realpathSync(process.execPath);
  return LASTING_NODES.find((path) => existsSync(path) && realpathSync(path) === running) ?? process.execPath;
}

function shellWord(path: string): string {
  if (process.platform === "win32") return `"${path.replaceAll("\\", "/")}"`;
  return /^[\w./@+-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

export function hookCommand(client: ClientId): string {
  return `${shellWord(nodePath())} ${shellWord(programPath())} ${client}`;
}

export function serverEntry(client: ClientId): ServerEntry {
  return { command: nodePath(), args: [programPath(), client, "mcp"] };
}

/** A name of `cairn` that the person gave to another server stays theirs. */
export function serverName(servers: Record<string, unknown>): string {
  const ours = Object.keys(servers).find((name) => isOurs(servers[name]));
  return ours ?? (Object.hasOwn(servers, "cairn") ? "cairn-project" : "cairn");
}

export function withTilde(path: string): string {
  return path.startsWith(join(homedir(), "/")) ? `~${path.slice(homedir().length)}` : path;
}
