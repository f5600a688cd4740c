// Codex's config.toml is edited as text, which keeps its comments and order, and then read again to check the edit.
import { isDeepStrictEqual } from "node:util";
import { parse, stringify, type TomlError } from "smol-toml";
import { unreadable } from "./json-file";
import { isOurs, type ServerEntry, serverName } from "./program";

interface Config {
  features?: { hooks?: boolean };
  mcp_servers?: Record<string, Partial<ServerEntry>>;
  hooks?: { state?: Record<string, { trusted_hash?: string }> };
}

// Earlier versions of Codex run hooks only with this.
const SWITCH = "hooks = true # for cairn connect";
const FEATURES = /^\[features\][ \t]*(?:#.*)?\r?\n/m;

export function readCodexConfig(path: string, text = ""): Config {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    throw unreadable(path, `is not valid TOML at line ${(error as TomlError).line}`);
  }
}

function isValid(text: string): boolean {
  try {
    return Boolean(parse(text, { integersAsBigInt: "asNeeded" }));
  } catch {
    return false;
  }
}

function withTable(text: string, table: string): string {
  return `${text}${text === "" ? "" : "\n"}${table}`;
}

/** Drops a server's table and those under it, with the blank line before each. Comments after its last line belong to what follows. */
function withoutServer(path: string, text: string, name: string): string {
  const table = new RegExp(
    `(?:^\\n)?^\\[mcp_servers\\.${name}(?:\\.[^\\]\\n]+)?\\].*(?:(?:\\r?\\n[ \\t]*(?:#.*)?)*\\r?\\n[ \\t]*[^[#\\s].*)*(?:\\r?\\n)?`,
    "gm",
  );
  const rest = text.replace(table, "");
  const others = (config: Config): object => ({
    ...config,
    mcp_servers: { ...config.mcp_servers, [name]: undefined },
  });
  const after = isValid(rest) ? readCodexConfig(path, rest) : undefined;
  if (
    !after ||
    after.mcp_servers?.[name] ||
    !isDeepStrictEqual(others(after), others(readCodexConfig(path, text)))
  )
    throw unreadable(
      path,
      `has [mcp_servers.${name}] in a form that Cairn cannot remove, so remove it by hand`,
    );
  return rest;
}

export function addToCodexConfig(path: string, before: string | undefined, server: ServerEntry): string {
  let text = before ?? "";
  const { features, mcp_servers = {} } = readCodexConfig(path, text);
  if (features?.hooks === undefined) {
    const switched = FEATURES.test(text)
      ? text.replace(FEATURES, `$&${SWITCH}\n`)
      : withTable(text, `[features]\n${SWITCH}\n`);
    if (isValid(switched)) text = switched;
  }
  const name = serverName(mcp_servers);
  const present = mcp_servers[name];
  if (present?.command === server.command && isDeepStrictEqual(present.args, server.args)) return text;
  const table = stringify({ mcp_servers: { [name]: { ...present, ...server } } }).trim();
  text = withTable(present ? withoutServer(path, text, name) : text, `${table}\n`);
  if (!isValid(text)) throw unreadable(path, "has mcp_servers on one line, where no server can be added");
  return text;
}

export function removeFromCodexConfig(path: string, before: string): string {
  const servers = readCodexConfig(path, before).mcp_servers ?? {};
  const name = serverName(servers);
  const text = isOurs(servers[name]) ? withoutServer(path, before, name) : before;
  return text
    .replace(new RegExp(`\\n?\\[features\\]\\n${SWITCH}\\n(?=(?:\\s|#.*\\n)*(?:\\[|$))`), "")
    .replace(`${SWITCH}\n`, "");
}
