import { stringify } from "csv-stringify/sync";
import { LEFT_OUT } from "@/lib/contract/import-wording";
import { plainText } from "@/lib/contract/json";
import type { Memory } from "@/lib/contract/schemas/memory";
import type { ExportFormat } from "@/lib/contract/schemas/transfer";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { MARKDOWN_EXPORT_MARK, markdownHeading, markdownSection } from "../formats/markdown-export";
import { guardFormula } from "../values/formula-guard";
import { readCurrentMemories } from "./read-memories";
import { readRecords } from "./read-records";

interface Writer {
  extension: string;
  mediaType: string;
  leavesOut?: string;
  write(ctx: BankContext): AsyncGenerator<string>;
}

export const WRITERS: Record<ExportFormat, Writer> = {
  jsonl: { extension: "jsonl", mediaType: "application/x-ndjson", write: writeJsonLines },
  json: { extension: "json", mediaType: "application/json", write: writeJson },
  csv: { extension: "csv", mediaType: "text/csv; charset=utf-8", write: writeCsv, leavesOut: LEFT_OUT },
  markdown: {
    extension: "md",
    mediaType: "text/markdown; charset=utf-8",
    write: writeMarkdown,
    leavesOut: LEFT_OUT,
  },
};

/** The fields that CSV and Markdown carry beside key and value, each with the value that goes without saying. */
const DETAILS = {
  summary: null,
  description: null,
  tags: [],
  tier: "contextual",
  priority: 50,
  memory_at: null,
  is_archived: false,
  metadata: {},
  memory_type: "flat",
  parent_key: null,
  status: null,
  document_id: null,
  expires_at: null,
  is_locked: false,
  is_sensitive: false,
  retention_policy: "auto",
  run_id: null,
  source_task_id: null,
  kind: "memory",
} satisfies Partial<Record<keyof Memory, unknown>>;
const DETAIL_NAMES = Object.keys(DETAILS) as (keyof typeof DETAILS)[];

async function* writeJsonLines(ctx: BankContext): AsyncGenerator<string> {
  for await (const record of readRecords(ctx)) yield `${JSON.stringify(record)}\n`;
}

async function* writeJson(ctx: BankContext): AsyncGenerator<string> {
  let separator = "";
  yield "[";
  for await (const record of readRecords(ctx)) {
    yield `${separator}\n${JSON.stringify(record)}`;
    separator = ",";
  }
  yield "\n]\n";
}

async function* writeCsv(ctx: BankContext): AsyncGenerator<string> {
  // Without the byte order mark, Excel does not read UTF-8.
  yield `\uFEFF${["key", "value", "value_type", ...DETAIL_NAMES].join(",")}\r\n`;
  for await (const page of readCurrentMemories(ctx)) {
    const rows = page.map((memory) => {
      const value =
        typeof memory.value === "string" ? [memory.value, "text"] : [JSON.stringify(memory.value), "json"];
      return [memory.key, ...value, ...DETAIL_NAMES.map((name) => memory[name])].map(toCell);
    });
    yield stringify(rows, { quoted: true, record_delimiter: "windows" });
  }
}

function toCell(value: unknown): string {
  if (value === null) return "";
  return guardFormula(plainText(value));
}

async function* writeMarkdown(ctx: BankContext): AsyncGenerator<string> {
  yield `${MARKDOWN_EXPORT_MARK}\n${markdownHeading(1, ctx.bank.name)}This export leaves out ${LEFT_OUT}. JSON Lines holds them all.\n\n`;
  for await (const page of readCurrentMemories(ctx)) {
    for (const memory of page) {
      const worthSaying = DETAIL_NAMES.filter(
        (name) => JSON.stringify(memory[name]) !== JSON.stringify(DETAILS[name]),
      );
      yield markdownSection(
        memory.key,
        memory.value,
        Object.fromEntries(worthSaying.map((name) => [name, memory[name]])),
      );
    }
  }
}
