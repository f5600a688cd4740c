import { z } from "zod";
import { Id, Timestamp } from "./common";
import { Key, MemoryPreview } from "./memory";

export const ConflictReason = z
  .enum(["stated", "ended", "denied", "other_amount", "changed", "other_value", "other_holder"])
  .describe("Why the newer memory probably replaces the older.");
export type ConflictReason = z.infer<typeof ConflictReason>;

/** Two memories may also say the same ("repeats"), or the same but for a word or two ("overlaps"). */
export type PairReason = ConflictReason | "repeats" | "overlaps";

export const Keep = z.enum(["newer", "older", "both"]);
export type Keep = z.infer<typeof Keep>;

export const Conflict = z.object({
  older: MemoryPreview,
  newer: MemoryPreview,
  reason: ConflictReason,
  explanation: z.string().describe("The reason, as a sentence."),
  proposal: Keep.nullable().describe("What the LLM would keep, if it was asked."),
});
export type Conflict = z.infer<typeof Conflict>;

export const Replaces = z
  .array(Key)
  .max(64)
  .default([])
  .describe("Keys of memories that this makes untrue. They leave recall, and can be brought back.");

export const SimilarMemory = z.object({
  id: Id,
  key: z.string(),
  bank: z.string(),
  text: z.string().describe("At most its first 600 bytes."),
  memory_at: Timestamp,
  may_be_outdated: z.boolean().describe("What you have just saved seems to replace it."),
});
export type SimilarMemory = z.infer<typeof SimilarMemory>;

/** What a model needs to judge whether it has just replaced the memory. */
export function forModel({
  id: _id,
  bank: _bank,
  ...shown
}: SimilarMemory): Omit<SimilarMemory, "id" | "bank"> {
  return shown;
}
