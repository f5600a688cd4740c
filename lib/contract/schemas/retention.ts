import { z } from "zod";
import { Id, Timestamp } from "./common";

const Days = z.number().positive().max(36_500).nullable();
const off = Days.default(null);

/** Null turns a rule off. */
export const RetentionRules = z.strictObject({
  working_age_days: off.describe("Archive working memories that have not changed for this long."),
  working_idle_days: off.describe("Archive working memories neither changed nor recalled for this long."),
  contextual_age_days: off,
  contextual_idle_days: off,
  longterm_age_days: off,
  longterm_idle_days: off,
  session_idle_days: off.describe("Delete sessions with no activity for this long."),
  version_days: off.describe("Delete versions that were replaced this long ago."),
  trace_days: Days.default(30).describe("Delete traces of this age."),
  summarize_after_messages: z
    .int32()
    .min(3)
    .nullable()
    .default(null)
    .describe("Summarize threads longer than this."),
  thread_max_tokens: z
    .int32()
    .min(0)
    .nullable()
    .default(null)
    .describe("Drop a thread's oldest messages past this."),
});
export type RetentionRules = z.infer<typeof RetentionRules>;

export const DEFAULT_RULES: RetentionRules = RetentionRules.parse({});

export const RetentionSettings = z.object({
  rules: RetentionRules,
  source: z.enum(["bank", "user", "account", "default"]).describe("Where the rules in force were set."),
});
export type RetentionSettings = z.infer<typeof RetentionSettings>;

export const RetentionEffect = z.enum([
  "archive_memories",
  "delete_sessions",
  "delete_versions",
  "delete_traces",
  "summarize_threads",
  "trim_threads",
]);
export type RetentionEffect = z.infer<typeof RetentionEffect>;

export const RetentionPreview = z.object({
  effects: z.array(
    z.object({
      effect: RetentionEffect,
      count: z.int(),
      items: z
        .array(z.object({ bank_id: Id, id: Id, label: z.string(), at: Timestamp }))
        .describe("The oldest."),
    }),
  ),
});
export type RetentionPreview = z.infer<typeof RetentionPreview>;

export const Processor = z.enum(["rules", "expiry", "token_limit", "summarizer"]);
export type Processor = z.infer<typeof Processor>;

export const SweepCounts = z
  .object({
    memories_archived: z.int(),
    memories_expired: z.int(),
    sessions_deleted: z.int(),
    versions_deleted: z.int(),
    traces_deleted: z.int(),
    messages_dropped: z.int(),
    messages_summarized: z.int(),
  })
  .partial();
export type SweepCounts = z.infer<typeof SweepCounts>;

export const Sweep = z
  .object({
    id: Id,
    processor: Processor,
    at: Timestamp,
    counts: SweepCounts,
    method: z.enum(["model", "key_sentences"]).nullable().describe("How the summarizer worked."),
    model: z.string().nullable(),
    error: z.string().nullable(),
  })
  .meta({ id: "RetentionRun" });
export type Sweep = z.infer<typeof Sweep>;
