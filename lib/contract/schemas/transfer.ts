import { z } from "zod";
import type { ErrorCode } from "../errors";
import { COLUMN_TARGETS, readColumnChoice } from "../import-columns";

export const ImportFormat = z.enum([
  "json",
  "csv",
  "text",
  "markdown",
  "hermes",
  "mem0",
  "openmemory",
  "mcp-memory",
  "chatgpt",
  "claude",
  "letta",
  "agentplaybooks",
]);
export type ImportFormat = z.infer<typeof ImportFormat>;

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}

const TimeZone = z.string().max(64).refine(isTimeZone, "use a zone name such as UTC or Europe/Oslo");

const ColumnChoice = z
  .string()
  .max(1100)
  .refine(
    readColumnChoice,
    "write a column's name and a field of a memory, extra or skip, such as Note=value",
  );

const SameName = z.enum(["replace", "beside"]);

export const ImportOptions = z.strictObject({
  file_name: z
    .string()
    .max(255)
    .optional()
    .describe("The file's name. It helps to tell the format, and prefixes the keys of Markdown sections."),
  dry_run: z.boolean().optional().describe("Report what would happen and change nothing."),
  format: ImportFormat.optional().describe("Detected from the name and the contents when left out."),
  encoding: z
    .string()
    .max(40)
    .optional()
    .describe("Such as shift_jis. UTF-8, UTF-16 and Windows-1252 are detected."),
  time_zone: TimeZone.optional().describe("The zone of times that name none. Without it they are refused."),
  default_time_zone: TimeZone.optional().describe(
    "Like `time_zone`, but it yields to the zone that a product is known to write, and the report says when it was used.",
  ),
  columns: z
    .array(ColumnChoice)
    .max(200)
    .optional()
    .describe(
      "How to read columns of a table or of plain JSON, each as `Note=value`. `Note=extra` keeps one in metadata, and `Note=skip` leaves it out.",
    ),
  date_order: z.enum(["dmy", "mdy"]).optional().describe("How to read a date such as 01/02/2024."),
  keep_existing: z.boolean().optional().describe("Leave a memory alone when its key is already in the bank."),
  same_name: SameName.optional().describe(
    "Whether a Markdown file is a new version of the one that was imported under its name, or goes beside it. Left out, it goes beside one with which it has nothing in common.",
  ),
  single_bank: z
    .boolean()
    .optional()
    .describe("Put users' memories in this bank, not in the banks of those users."),
});
export type ImportOptions = z.infer<typeof ImportOptions>;

const Count = z.int().nonnegative();

export const ImportWarning = z.object({
  message: z.string(),
  count: Count.describe("How many times it applies."),
  first_at: z.string().nullable().describe("Where in the file it first applies."),
});
export type ImportWarning = z.infer<typeof ImportWarning>;

export const ImportColumn = z.object({
  name: z.string(),
  target: z.enum(COLUMN_TARGETS).describe("The field that it fills, or `extra` or `skip`."),
  samples: z.array(z.string()).describe("The start of its first few cells, in a dry run."),
});
export type ImportColumn = z.infer<typeof ImportColumn>;

export const ImportReport = z.object({
  import_id: z
    .uuid()
    .nullable()
    .describe("Names this import in the activity feed and in a rollback. Null in a dry run."),
  dry_run: z.boolean(),
  formats: z.array(ImportFormat).describe("What was read. An archive may hold several formats."),
  created: Count,
  updated: Count,
  unchanged: Count,
  skipped: Count.describe("Records that were left out. The warnings say why."),
  archived: Count.describe(
    "Sections that their file no longer has, and memories that a person asked to forget.",
  ),
  archived_memories: z
    .array(z.object({ key: z.string(), text: z.string() }))
    .describe("The first 200 of those, each with the start of its text."),
  same_name: z
    .array(z.object({ file: z.string(), document_id: z.string(), choice: SameName }))
    .describe(
      "The first 200 Markdown files that differ from one of their name in the bank, and where each went.",
    ),
  versions: Count.describe("Earlier versions added to history."),
  links: Count,
  threads: Count,
  messages: Count,
  banks: z.array(z.string()).describe("Names of the banks that the file's records go to (the first 100)."),
  warnings: z.array(ImportWarning).describe("What was repaired, assumed or could not be carried."),
  columns: z
    .array(ImportColumn)
    .describe("The first 200 columns of a table or of plain JSON, and how each was read."),
  sample: z
    .array(
      z.object({
        key: z.string(),
        text: z.string(),
        tags: z.array(z.string()),
        memory_at: z.string().nullable().describe("Null if the record gives no time."),
        outcome: z.enum(["created", "updated", "unchanged", "skipped"]),
      }),
    )
    .describe("The first few memories."),
});
export type ImportReport = z.infer<typeof ImportReport>;

export const ImportProgress = z.object({
  phase: z.enum(["uploading", "checking", "writing"]),
  done: Count.describe("Bytes while uploading and checking, records while writing."),
  total: Count.nullable(),
});
export type ImportProgress = z.infer<typeof ImportProgress>;

/** One line of the reply to an import that asked for `application/x-ndjson`. The last is a report or an error. */
export type ImportEvent =
  | { progress: ImportProgress }
  | { report: ImportReport }
  | { error: string; code: ErrorCode; columns?: ImportColumn[] };

export const ExportFormat = z.enum(["jsonl", "json", "csv", "markdown"]);
export type ExportFormat = z.infer<typeof ExportFormat>;

export const ExportOptions = z.strictObject({
  format: ExportFormat.default("jsonl").describe(
    "jsonl and json hold everything; csv and markdown, current memories.",
  ),
});
export type ExportOptions = z.input<typeof ExportOptions>;

/** On an export whose format cannot hold everything. */
export const LEAVES_OUT_HEADER = "x-cairn-leaves-out";

/** On an export. `false` when the caller may not read sensitive memories, so that any there are were left out. */
export const SENSITIVE_HEADER = "x-cairn-includes-sensitive";
