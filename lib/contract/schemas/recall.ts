import { z } from "zod";
import { DEFAULT_FENCE, DEFAULT_MAX_TOKENS } from "../memory-block";
import { BankRef, Id, Time, Timestamp, upToFirstFault } from "./common";
import { Key, Tags, Tier } from "./memory";

export const Budget = z.enum(["low", "mid", "high"]);
export type Budget = z.infer<typeof Budget>;

export const Banks = z.array(BankRef).min(1).max(64);

function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

export const RecallRequest = z.strictObject({
  banks: Banks.optional().describe(
    "Ids or names. Left out, every bank of yours that is no user's or session's, or the bank of the user that the key is bound to.",
  ),
  query: z.string().optional().describe("A question or a whole task prompt. Left out, only primers load."),
  tags: Tags.default([]).describe(
    "Applied by each bank's kind. A tag outside the task vocabulary is required.",
  ),
  tool_tags: Tags.default([]).describe("Tags chosen by a model. All are required, so they only narrow."),
  primers: z.array(Key).max(64).default([]).describe("Keys of primers, put first in the block."),
  budget: Budget.default("mid").describe("How many candidates are examined."),
  max_tokens: z.int().min(1).default(DEFAULT_MAX_TOKENS).describe("The block's size limit, in UTF-8 bytes."),
  limit: z
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe("Most results. Default: 20, or more for a large `max_tokens`."),
  fence: z
    .string()
    .regex(/^[A-Za-z][\w-]{0,63}$/, "must be a tag name of letters, digits, _ and -, such as memory_context")
    .default(DEFAULT_FENCE),
  tier: Tier.optional(),
  after: Time.optional().describe("`memory_at` is this or later."),
  before: Time.optional().describe("`memory_at` is this or earlier."),
  include_sensitive: z.boolean().default(false).describe("Needs `memory:sensitive`."),
  now: Time.optional().describe('The moment that dates such as "last week" count from.'),
  time_zone: z.string().max(64).refine(isTimeZone, "must be a time zone such as Europe/Oslo").optional(),
  signals: upToFirstFault(z.record(z.string().max(32), z.boolean()).meta({ maxProperties: 64 }))
    .optional()
    .describe('Switches ranking signals off by name, as in `{"neighbours": false}`.'),
});
export type RecallRequest = z.infer<typeof RecallRequest>;

export const Signals = z
  .record(z.string(), z.number())
  .describe("Each signal's share. They add up to the score.");

/** What became of a memory that a recall considered. */
export const Outcome = z.enum([
  "kept",
  "truncated",
  "cut",
  "unrelated",
  "repeated",
  "over_limit",
  "weak",
  "sensitive",
]);
export type Outcome = z.infer<typeof Outcome>;

export const RecallResult = z
  .object({
    id: Id,
    key: z.string(),
    bank: z.string().describe("The bank's name."),
    bank_id: Id,
    text: z.string().describe("The memory, or the passage of a long one that matched."),
    score: z.number(),
    signals: Signals,
    outcome: Outcome.describe(
      "Whether the block holds it whole (`kept`), in part (`truncated`) or not at all: it had no room (`cut`), is not relevant enough (`unrelated`), or is said by another (`repeated`).",
    ),
    version: z.int(),
    memory_at: Timestamp,
    document_id: z.string().nullable(),
    outdated_by: z.string().nullable().describe("The key of a later memory that probably replaces it."),
  })
  .meta({ id: "RecallResult" });
export type RecallResult = z.infer<typeof RecallResult>;

const RecalledPrimer = z.object({
  id: Id,
  key: z.string(),
  bank: z.string(),
  bank_id: Id,
  version: z.int(),
  outcome: Outcome,
});
export type RecalledPrimer = z.infer<typeof RecalledPrimer>;

export const Recalled = z.object({
  results: z.array(RecallResult).describe("Best first."),
  primers: z.array(RecalledPrimer),
  block: z.string().describe("The prompt text. Empty when nothing is relevant."),
  missing_banks: z.array(z.string()).describe("Names that no write has created yet. They count as empty."),
  notes: z
    .array(z.string())
    .describe("What did not go as asked, such as a bank or primer that does not exist."),
});
export type Recalled = z.infer<typeof Recalled>;

export const WhyNotReason = z.enum([
  "recalled",
  "truncated",
  "bank",
  "primer",
  "archived",
  "expired",
  "withheld",
  "sensitive",
  "tags",
  "tier",
  "time",
  "no_match",
  "budget",
  "weak",
  "limit",
  "cap",
  "unrelated",
  "repeated",
]);
export type WhyNotReason = z.infer<typeof WhyNotReason>;
