export interface Connection {
  /** The server's address, without a path. */
  origin: string;
  apiKey: string;
  /** A bank's id. Without one, tools take the bank as an argument. */
  bank?: string;
  /** Every tool, in place of the few that most agents need. */
  allTools?: boolean;
}

export interface ClientSettings {
  id: string;
  name: string;
  where: string;
  text: (connection: Connection) => string;
}

export const KEY_PLACEHOLDER = "YOUR_API_KEY";

function mcpUrl({ origin, bank, allTools }: Connection): string {
  return `${origin}/api/mcp${bank ? `/${encodeURIComponent(bank)}` : ""}${allTools ? "" : "?tools=core"}`;
}

export const CLIENTS: ClientSettings[] = [
  {
    id: "claude-code",
    name: "Claude Code",
    where: "Run this in a terminal, then start a new session.",
    text: (connection) =>
      `claude mcp add --transport http --scope user cairn ${shellWord(mcpUrl(connection))} --header ${shellWord(`Authorization: Bearer ${connection.apiKey}`)}`,
  },
  {
    id: "cursor",
    name: "Cursor",
    where: "Add this to ~/.cursor/mcp.json.",
    text: (connection) => json({ mcpServers: { cairn: remote(connection) } }),
  },
  {
    id: "vscode",
    name: "VS Code",
    where: "Run “MCP: Open User Configuration” from the Command Palette and add this.",
    text: (connection) => json({ servers: { cairn: { type: "http", ...remote(connection) } } }),
  },
  {
    id: "codex",
    name: "Codex",
    where: "Add this to ~/.codex/config.toml.",
    text: (connection) =>
      [
        "[mcp_servers.cairn]",
        `url = ${json(mcpUrl(connection))}`,
        `http_headers = { Authorization = ${json(`Bearer ${connection.apiKey}`)} }`,
      ].join("\n"),
  },
  {
    id: "stdio",
    name: "Other (stdio)",
    where: "For a client that starts its servers as commands. The cairn command must be on its PATH.",
    text: ({ origin, apiKey, bank, allTools }) =>
      json({
        mcpServers: {
          cairn: {
            command: "cairn",
            args: ["mcp", ...(allTools ? [] : ["--tools", "core"]), ...(bank ? ["--bank", bank] : [])],
            env: { CAIRN_URL: origin, CAIRN_API_KEY: apiKey },
          },
        },
      }),
  },
];

function remote(connection: Connection): { url: string; headers: Record<string, string> } {
  return { url: mcpUrl(connection), headers: { Authorization: `Bearer ${connection.apiKey}` } };
}

function json(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

/** Double quotes also work in Windows shells, so they are used whenever nothing inside could expand. */
function shellWord(text: string): string {
  return /^[\w :/.?=[\]-]*$/.test(text) ? `"${text}"` : `'${text.replaceAll("'", "'\\''")}'`;
}
