import { z } from "zod";
import { Author, Id, JsonRecord, Timestamp } from "./common";
import { Outcome, Signals } from "./recall";

/** `context` is a load of a user's and a session's memory, which has no query. `conversation` is what a hook gave a coding agent. */
export const TraceKind = z.enum(["recall", "context", "conversation"]);
export type TraceKind = z.infer<typeof TraceKind>;

export const TraceSummary = z
  .object({
    id: Id,
    kind: TraceKind,
    at: Timestamp,
    bank_ids: z.array(Id).describe("The banks that were searched, of those that you can read."),
    bank_names: z.array(z.string()).describe("Their names, in the same order."),
    actor: Author.describe("The key or account that asked."),
    surface: z.string(),
    run_id: z.string().nullable(),
    query: z
      .string()
      .nullable()
      .describe("Null if there was none, or a memory that it found has been deleted for good."),
    delivered: z.int().describe("How many memories the caller was given, primers aside."),
    is_empty: z.boolean(),
    block_bytes: z.int(),
    duration_ms: z.number(),
  })
  .meta({ id: "TraceSummary" });
export type TraceSummary = z.infer<typeof TraceSummary>;

export const TraceEntry = z.object({
  id: Id,
  bank_id: Id,
  rank: z.int().describe("From 1. A primer has 0."),
  version: z.int().describe("The version that the recall saw."),
  score: z.number(),
  signals: Signals,
  outcome: Outcome,
  is_outdated: z.literal(true).optional().describe("It was marked as possibly outdated."),
  memory: z
    .object({ key: z.string(), version: z.int(), excerpt: z.string() })
    .nullable()
    .describe("The memory as it is now. Null if it is gone or hidden from you."),
});
export type TraceEntry = z.infer<typeof TraceEntry>;

export const Trace = TraceSummary.extend({
  request: JsonRecord.describe("The recall's settings, to repeat it with."),
  entries: z.array(TraceEntry),
  notes: z.array(z.string()),
}).meta({ id: "Trace" });
export type Trace = z.infer<typeof Trace>;
