import type { Gaps } from "./schemas/activity";
import type { PartKind, RollbackItem, RollbackReport, Unrecoverable } from "./schemas/rollback";

function memories(count: number): string {
  return `${count.toLocaleString("en")} ${count === 1 ? "memory" : "memories"}`;
}

const NOUNS: Record<PartKind, string> = {
  link: "link",
  claim: "task claim",
  proposal: "proposal",
  message: "message",
  thread: "thread",
  check: "recall check",
  profile: "bank profile",
};

const MOST_NAMED = 10;
const inWords = new Intl.ListFormat("en-GB");

function named(keys: (string | null)[]): string {
  const more = keys.length - MOST_NAMED;
  const quoted = keys.slice(0, MOST_NAMED).map((key) => `“${key}”`);
  return inWords.format(more > 0 ? [...quoted, `${more.toLocaleString("en")} more`] : quoted);
}

function present(sentences: [count: number, sentence: string][]): string[] {
  return sentences.filter(([count]) => count > 0).map(([, sentence]) => sentence);
}

export function describeGaps({ deleted, pruned }: Gaps): string[] {
  return present([
    [
      deleted,
      `${memories(deleted)} of that time expired or went in a permanent delete, and cannot be shown.`,
    ],
    [pruned, `Retention has removed the earlier contents of ${memories(pruned)}.`],
  ]);
}

/** What a rollback cannot put right. */
export function describeLimits(report: RollbackReport & { banks_out_of_reach?: number }): string[] {
  const { unrecoverable, hidden, banks_out_of_reach: banks = 0 } = report;
  const keysFor = (wanted: Unrecoverable["reason"]): (string | null)[] =>
    unrecoverable.filter(({ reason }) => reason === wanted).map(({ key }) => key);
  const [deleted, pruned, circular] = [keysFor("deleted").length, keysFor("pruned"), keysFor("cycle")];
  return present([
    [deleted, `${memories(deleted)} expired or went in a permanent delete, and cannot be brought back.`],
    [pruned.length, `${named(pruned)} cannot be restored, as the earlier version is no longer kept.`],
    [
      circular.length,
      `${named(circular)} cannot be restored, as parents or dependencies would then go round in a circle.`,
    ],
    [hidden, `This leaves out ${memories(hidden)} marked sensitive, which you may not read.`],
    [banks, `The key also wrote to ${banks} of its owner's banks that you cannot change.`],
  ]);
}

export function describeConflict({ conflict, edited_by }: RollbackItem): string {
  const editor = edited_by?.name ?? "Someone else";
  if (conflict === "edited_since") return `${editor} has changed it since.`;
  if (conflict === "edited_between") return `${editor} changed it between these writes.`;
  return conflict === "locked" ? "A person locked it." : "";
}

/** Such as "2 links and 3 messages". Empty if the rollback touches only memories. */
export function describeOthers({ others }: Pick<RollbackReport, "others">): string {
  return inWords.format(
    others.map(({ kind, count }) => `${count.toLocaleString("en")} ${NOUNS[kind]}${count === 1 ? "" : "s"}`),
  );
}
