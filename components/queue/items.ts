import { type Titled, titleOf } from "@/components/memory/title";
import type { ItemOf, QueueItem, ShownMemory } from "@/lib/contract/schemas/queue";
import type { Proposal } from "@/lib/contract/schemas/review";

export type Pair = ItemOf<"conflict" | "repeat">;

export function isPair(item: QueueItem): item is Pair {
  return item.kind === "conflict" || item.kind === "repeat";
}

/** The memories that an item is about, the newest last. */
export function memoriesOf(item: QueueItem): ShownMemory[] {
  if (isPair(item)) return [item.older, item.newer];
  return item.kind === "junk" || item.kind === "task" ? [item.memory] : [];
}

/** What a proposal would write, or else what it would change or remove. */
export function subjectOf({ key, changes, replaces }: Proposal): Titled {
  return { key, value: "value" in changes ? changes.value : (replaces[0]?.value ?? "") };
}

/** An item in a few words, for a label. */
export function nameOf(item: QueueItem): string {
  if (item.kind === "held") return titleOf(subjectOf(item.proposal));
  if (item.kind === "credential") return `A credential in a ${item.source} (${item.rules.join(", ")})`;
  if (item.kind === "job") return item.job.label;
  return titleOf(isPair(item) ? item.newer : item.memory);
}

export function timeOf(item: QueueItem): string {
  if (item.kind === "held") return item.proposal.created_at;
  if (item.kind === "credential") return item.at;
  if (item.kind === "job") return item.job.created_at;
  return (isPair(item) ? item.newer : item.memory).written_at;
}
