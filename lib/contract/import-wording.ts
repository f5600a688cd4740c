import type { ImportFormat, ImportProgress, ImportWarning } from "./schemas/transfer";

// Words that the CLI and the dashboard share. No schema is loaded here, so a page can import it cheaply.

export const FORMAT_LABELS: Record<ImportFormat, string> = {
  json: "JSON records",
  csv: "CSV",
  text: "Plain text",
  markdown: "Markdown",
  hermes: "Hermes",
  mem0: "Mem0",
  openmemory: "OpenMemory",
  "mcp-memory": "MCP memory server",
  chatgpt: "ChatGPT",
  claude: "Claude.ai",
  letta: "Letta",
  agentplaybooks: "AgentPlaybooks",
};

/** What an export as CSV or Markdown does not hold. */
export const LEFT_OUT =
  "history, links, threads, superseded memories, and notes that are pending, rejected or superseded";

export const PHASE_LABELS: Record<ImportProgress["phase"], string> = {
  uploading: "Uploading",
  checking: "Checking",
  writing: "Writing",
};

/** Such as "3 times, first at line 7". Empty when there is nothing to add to the message. */
export function warningExtent({ count, first_at }: ImportWarning): string {
  if (count === 1) return first_at ?? "";
  const times = `${count.toLocaleString("en")} times`;
  return first_at ? `${times}, first at ${first_at}` : times;
}
