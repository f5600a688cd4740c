import { z } from "zod";
import { Author, Id, Timestamp } from "./common";
import { Keep } from "./conflict";
import { CredentialSource, FindingId } from "./health";
import { Job } from "./job";
import { MemoryPreview } from "./memory";
import { Proposal } from "./review";

/** In the order of the queue. */
export const QueueKind = z.enum(["held", "conflict", "credential", "repeat", "junk", "task", "job"]);
export type QueueKind = z.infer<typeof QueueKind>;

export const QueueCounts = z
  .record(QueueKind, z.int())
  .describe("How many of each kind wait. Counting stops at 100.");
export type QueueCounts = z.infer<typeof QueueCounts>;

export const ShownMemory = MemoryPreview.extend({
  is_whole_text: z.boolean().describe("The value is text, and `excerpt` holds all of it."),
}).meta({ id: "ShownMemory" });
export type ShownMemory = z.infer<typeof ShownMemory>;

const Item = z.object({
  id: z.string().describe("Tells the items apart. It stays the same while the item waits."),
  bank_id: Id,
  bank_name: z.string(),
});
const Explanation = z.string().describe("Why it is here, as a sentence.");

export const QueueItem = z.discriminatedUnion("kind", [
  Item.extend({ kind: z.literal("held"), proposal: Proposal, replaced: ShownMemory.nullable() }),
  Item.extend({
    kind: z.literal(["conflict", "repeat"]),
    older: ShownMemory,
    newer: ShownMemory,
    explanation: Explanation,
    suggestion: Keep.nullable().describe("What the LLM would keep, if it was asked."),
  }),
  Item.extend({
    kind: z.literal("credential"),
    finding_id: FindingId,
    source: CredentialSource,
    source_id: Id.describe("The id of the memory, proposal or thread."),
    rules: z.array(z.string()),
    is_in_key: z.boolean(),
    author: Author.nullable(),
    access_count: z.int().nullable(),
    at: Timestamp,
  }),
  Item.extend({
    kind: z.literal("junk"),
    finding_id: FindingId,
    memory: ShownMemory,
    explanation: Explanation,
  }),
  Item.extend({
    kind: z.literal("task"),
    finding_id: FindingId,
    memory: ShownMemory,
    plan_key: z.string(),
    explanation: Explanation,
  }),
  Item.extend({ kind: z.literal("job"), bank_id: Id.nullable(), bank_name: z.string().nullable(), job: Job }),
]);
export type QueueItem = z.infer<typeof QueueItem>;
export type ItemOf<Kind extends QueueKind> = QueueItem & { kind: Kind };
