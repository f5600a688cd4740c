import { existsSync, lstatSync, readdirSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readText, writeText } from "@/lib/hooks/files";
import { EVENTS } from "@/lib/hooks/protocol";
import type { Client } from "./clients";
import { addToCodexConfig, removeFromCodexConfig } from "./codex-config";
import { JsonFile } from "./json-file";
import { hookCommand, isOurs, serverEntry, serverName } from "./program";

export interface FileChange {
  path: string;
  holds: string;
  before: string | undefined;
  /** Undefined when nothing is left in it. */
  after: string | undefined;
}

type Edit = (client: Client, file: JsonFile) => void;

const serversIn = (file: JsonFile): Record<string, object> =>
  (file.get(["mcpServers"]) ?? {}) as Record<string, object>;

const addHooks: Edit = (client, file) => {
  if (client.id === "cursor" && file.get(["version"]) === undefined) file.set(["version"], 1);
  const command = hookCommand(client.id);
  for (const event of Object.keys(EVENTS[client.id])) {
    const entries = file.list(["hooks", event]);
    const index = entries.findIndex(isOurs);
    if (index === -1) file.set(["hooks", event, entries.length], client.hook(command, event));
    else {
      // Only the command can be out of date. The rest of the entry may have been set by the person.
      const inner = file.list(["hooks", event, index, "hooks"]).findIndex(isOurs);
      file.set(["hooks", event, index, ...(inner === -1 ? [] : ["hooks", inner]), "command"], command);
    }
  }
};

const removeHooks: Edit = (client, file) => {
  for (const event of Object.keys(EVENTS[client.id])) {
    const index = file.list(["hooks", event]).findIndex(isOurs);
    if (index === -1) continue;
    const group = file.list(["hooks", event, index, "hooks"]);
    file.remove(["hooks", event, index, ...(group.length > 1 ? ["hooks", group.findIndex(isOurs)] : [])]);
  }
};

const addServer: Edit = (client, file) => {
  const name = serverName(serversIn(file));
  const present = serversIn(file)[name];
  const entry = { ...present, ...serverEntry(client.id) };
  if (!isDeepStrictEqual(present, entry)) file.set(["mcpServers", name], entry);
};

const removeServer: Edit = (_client, file) => {
  const name = serverName(serversIn(file));
  if (isOurs(serversIn(file)[name])) file.remove(["mcpServers", name]);
};

function changesOf(
  client: Client,
  editText: (path: string, text: string | undefined) => string | undefined,
): FileChange[] {
  return [...new Set([client.hooksFile, client.serversFile])].map((path) => {
    const before = readText(path);
    const holds = [path === client.hooksFile && "the hooks", path === client.serversFile && "the MCP server"];
    return { path, holds: holds.filter(Boolean).join(" and "), before, after: editText(path, before) };
  });
}

function editJson(client: Client, path: string, text: string | undefined, hooks: Edit, server: Edit): string {
  const file = new JsonFile(path, text);
  if (path === client.hooksFile) hooks(client, file);
  if (path === client.serversFile) server(client, file);
  return file.text;
}

/** The client's files as they are, and with the hooks and the MCP server in them. */
export function installing(client: Client): FileChange[] {
  return changesOf(client, (path, text) =>
    path.endsWith(".toml")
      ? addToCodexConfig(path, text, serverEntry(client.id))
      : editJson(client, path, text, addHooks, addServer),
  );
}

export function uninstalling(client: Client): FileChange[] {
  return changesOf(client, (path, text) => {
    if (!text?.trim()) return text;
    const rest = path.endsWith(".toml")
      ? removeFromCodexConfig(path, text)
      : editJson(client, path, text, removeHooks, removeServer);
    return rest !== text && /^\s*(\{\s*("version": 1)?\s*\})?\s*$/.test(rest) ? undefined : rest;
  });
}

export function removeIfEmpty(folder: string): void {
  if (folder === homedir() || !existsSync(folder) || lstatSync(folder).isSymbolicLink()) return;
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}

/** A file keeps its mode, and one that is a link to a person's dotfiles stays a link. */
export function applyChange({ path, before, after }: FileChange): void {
  if (after === before) return;
  if (before === undefined) writeText(path, after ?? "");
  else if (after !== undefined || lstatSync(path).isSymbolicLink())
    writeText(realpathSync(path), after ?? (path.endsWith(".toml") ? "" : "{}\n"), statSync(path).mode);
  else {
    rmSync(path);
    removeIfEmpty(dirname(path));
  }
}
