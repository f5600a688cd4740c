import type { PairReason } from "@/lib/contract/schemas/conflict";
import { branchOf, isDuplicate } from "./facts";
import { type Fact, readFact } from "./judge/judge";
import { type Nearness, relate } from "./judge/relate";
import type { Lookalike } from "./lookalikes";

/** Of many that replace one memory, the latest few are enough to lead to the present. */
const NEWER_KEPT = 3;

export type Judged = Lookalike & { fact: Fact };

export interface Pair {
  older: Lookalike;
  newer: Lookalike;
  reason: PairReason;
}

/** Gives a function that reads each text once. */
export function factReader(): <Row extends Lookalike>(row: Row) => Row & { fact: Fact } {
  const facts = new Map<string, Fact>();
  return (row) => {
    const fact = facts.get(row.text) ?? readFact(row.text);
    facts.set(row.text, fact);
    return { ...row, fact };
  };
}

/** Code, a transcript or a long document states nothing that can be judged. */
export function canBeJudged({ fact }: Judged): boolean {
  return fact.clauses.length > 0 || fact.record !== undefined;
}

export function byTime(a: Lookalike, b: Lookalike): number {
  return a.time - b.time || a.written - b.written || a.ordinal - b.ordinal;
}

/** `nearness` is as seen from the subject. */
export function compare(subject: Judged, other: Judged, nearness?: Nearness): Pair | undefined {
  const [first, second] = byTime(subject, other) < 0 ? [subject, other] : [other, subject];
  const branches = [branchOf(first.tags), branchOf(second.tags)];
  if (branches[0] !== branches[1] && !branches.includes("")) return undefined;
  // The order within one moment is only that of a batch, so a text that tells of a change knows better.
  const tellsOfChange = ({ fact }: Judged): boolean => fact.clauses.some(({ isNews }) => isNews);
  const isReversed = first.time === second.time && tellsOfChange(first) && !tellsOfChange(second);
  const [older, newer] = isReversed ? [second, first] : [first, second];
  const fromNewer = nearness && { ...nearness, standsOut: nearness.standsOut && newer === subject };
  const reason = relate(older.fact, newer.fact, fromNewer);
  return reason && { older, newer, reason };
}

/** The pairs of one subject that are worth storing. One duplicate is enough, so copies form a chain. */
export function worthKeeping(subject: Judged, found: Pair[]): Pair[] {
  const conflicts = found.filter(({ reason }) => !isDuplicate(reason));
  const replacing = conflicts
    .filter(({ older }) => older === subject)
    .sort((a, b) => byTime(b.newer, a.newer));
  const ahead = ({ older, newer }: Pair): number =>
    (older === subject ? newer : older).ordinal - subject.ordinal;
  const duplicates = found
    .filter(({ reason }) => isDuplicate(reason))
    .sort(
      (a, b) =>
        Math.sign(ahead(a)) - Math.sign(ahead(b)) ||
        Number(b.reason === "repeats") - Number(a.reason === "repeats") ||
        Math.abs(ahead(a)) - Math.abs(ahead(b)),
    );
  return [
    ...conflicts.filter(({ newer }) => newer === subject),
    ...replacing.slice(0, NEWER_KEPT),
    ...duplicates.slice(0, 1),
  ];
}
