import { homedir } from "node:os";
import { join } from "node:path";
import type { ClientId } from "@/lib/hooks/connections";
import { readJson, readText } from "@/lib/hooks/files";
import { EVENTS } from "@/lib/hooks/protocol";
import { readCodexConfig } from "./codex-config";
import { JsonFile } from "./json-file";
import { isOurs, withTilde } from "./program";

/**
 * Where a client keeps its settings. Cairn uses the person's and not the repository's: git tracks none of them, and
 * they reach every worktree.
 */
export interface Client {
  id: ClientId;
  name: string;
  hooksFile: string;
  serversFile: string;
  /** The entry of one event's list. */
  hook(command: string, event: string): object;
  /** What the client itself has remembered about the repository at this path. */
  memoryFolder?(root: string): string | undefined;
  /** What only the person can do before the hooks run. */
  obstacle?(): string | undefined;
}

const TIMEOUT_SECONDS = 5;

const grouped = (command: string, timeout = TIMEOUT_SECONDS): object => ({
  hooks: [{ type: "command", command, timeout }],
});

const settingsIn = (path: string): JsonFile => new JsonFile(path, readText(path));

function claudeCode(): Client {
  const custom = process.env.CLAUDE_CONFIG_DIR;
  const folder = custom || join(homedir(), ".claude");
  const hooksFile = join(folder, "settings.json");
  return {
    id: "claude-code",
    name: "Claude Code",
    hooksFile,
    serversFile: join(custom || homedir(), ".claude.json"),
    hook: (command) => grouped(command),
    memoryFolder: (root) => join(folder, "projects", root.replace(/[^a-zA-Z0-9]/g, "-"), "memory"),
    obstacle: () =>
      settingsIn(hooksFile).get(["disableAllHooks"])
        ? `Remove disableAllHooks from ${withTilde(hooksFile)}, or no hook will run.`
        : undefined,
  };
}

function codex(): Client {
  const folder = process.env.CODEX_HOME || join(homedir(), ".codex");
  const [hooksFile, serversFile] = [join(folder, "hooks.json"), join(folder, "config.toml")];
  function obstacle(): string | undefined {
    const { features, hooks } = readCodexConfig(serversFile, readText(serversFile));
    if (features?.hooks === false)
      return `Remove "hooks = false" from ${withTilde(serversFile)}, or no hook will run.`;
    const isApproved = (event: string): boolean => {
      const place = settingsIn(hooksFile).list(["hooks", event]).findIndex(isOurs);
      const ending = `hooks.json:${event.replace(/\B[A-Z]/g, "_$&").toLowerCase()}:${place}:0`;
      return Object.entries(hooks?.state ?? {}).some(
        ([key, state]) => key.endsWith(ending) && state.trusted_hash,
      );
    };
    if (Object.keys(EVENTS.codex).every(isApproved)) return undefined;
    return "Codex runs a new hook only once you have approved it. Start codex, open /hooks and trust Cairn's three.";
  }
  return {
    id: "codex",
    name: "Codex",
    hooksFile,
    serversFile,
    hook: (command) => grouped(command),
    obstacle,
  };
}

function gemini(): Client {
  const folder = join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini");
  const settings = join(folder, "settings.json");
  return {
    id: "gemini",
    name: "Gemini CLI",
    hooksFile: settings,
    serversFile: settings,
    hook: (command, event) => ({
      ...(event === "PreCompress" && { matcher: "manual" }),
      ...grouped(command, TIMEOUT_SECONDS * 1000),
    }),
    memoryFolder(root) {
      const name = readJson<{ projects?: Record<string, string> }>(join(folder, "projects.json"))?.projects?.[
        root
      ];
      return name && join(folder, "tmp", name, "memory");
    },
    obstacle: () =>
      settingsIn(settings).get(["hooksConfig", "enabled"]) === false
        ? `Remove hooksConfig.enabled from ${withTilde(settings)}, or no hook will run.`
        : undefined,
  };
}

function cursor(): Client {
  const folder = join(homedir(), ".cursor");
  return {
    id: "cursor",
    name: "Cursor",
    hooksFile: join(folder, "hooks.json"),
    serversFile: join(folder, "mcp.json"),
    hook: (command) => ({ command, timeout: TIMEOUT_SECONDS }),
  };
}

export function clientOf(id: ClientId): Client {
  return { "claude-code": claudeCode, codex, gemini, cursor }[id]();
}
