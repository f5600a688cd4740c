import { z } from "zod";
import { Id, Timestamp } from "./common";
import { Key, Tags } from "./memory";
import { Outcome } from "./recall";

export const CheckInput = z.strictObject({
  query: z.string().trim().min(1, "must not be blank"),
  expected: z.array(Key).min(1, "must name at least one memory's key").max(200),
  tags: Tags.default([]),
});
export type CheckInput = z.input<typeof CheckInput>;

export const Check = z
  .object({
    id: Id,
    query: z.string(),
    expected: z.array(z.string()).describe("Keys of the memories that the query should find."),
    tags: z.array(z.string()),
    created_at: Timestamp,
  })
  .meta({ id: "Check" });
export type Check = z.infer<typeof Check>;

export const ExpectedMemories = z
  .array(z.object({ key: z.string(), excerpt: z.string(), summary: z.string().nullable() }))
  .describe("The start of each memory that these checks expect, if it is there and you may read it.");
export type ExpectedMemories = z.infer<typeof ExpectedMemories>;

export const CheckScores = z.object({
  recall: z.number().describe("The share of expected memories among the first k."),
  hit: z.number().describe("1 if any expected memory is among the first k."),
  mrr: z.number().describe("1 over the rank of the first expected memory, or 0 past k."),
});
export type CheckScores = z.infer<typeof CheckScores>;

export const CheckResult = Check.omit({ expected: true }).extend({
  ...CheckScores.shape,
  expected: z.array(
    z.object({
      key: z.string(),
      id: Id.nullable().describe("Null if no memory has this key."),
      rank: z.int().nullable().describe("Null if it is not among the first k."),
      outcome: Outcome.nullable().describe(
        "What the block does with it. A model sees only what is `kept` or `truncated`.",
      ),
    }),
  ),
});
export type CheckResult = z.infer<typeof CheckResult>;
