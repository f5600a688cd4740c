import type { ConflictReason } from "@/lib/contract/schemas/conflict";
import { type Clause, clausesOf } from "./clauses";
import { type Contrast, contrastOf, subjectsDiffer, subjectsMatch } from "./contrast";
import { type LabelledRecord, objectIn, revises } from "./records";
import { givesAnotherAmount } from "./rules/amount";
import { CIRCUMSTANCES, changesCircumstance, reportsChange } from "./rules/changed";
import { deniesIt, namesItAsOld } from "./rules/ended";
import type { Rule } from "./rules/grounds";
import { bringsNews } from "./rules/news";
import { succeedsIt } from "./rules/successor";
import { givesAnotherHolder, givesAnotherValue } from "./rules/value";
import { sayTheSame } from "./same";
import { topicsOf } from "./topics";
import { rootOf } from "./vocabulary";
import { isContent, type Word, wordsOf } from "./words";

/** A longer text is a document, of which one changed statement outdates too little. */
export const MAX_FACT_CHARS = 1500;

/** A text, read once for any number of comparisons. */
export interface Fact {
  text: string;
  tokens: Word[];
  /** The tokens that have content. */
  words: Word[];
  roots: ReadonlySet<string>;
  clauses: Clause[];
  record?: LabelledRecord;
}

/** The ways in which a later clause replaces an earlier one, the surest first. */
const RULES: [ConflictReason, Rule][] = [
  ["ended", namesItAsOld],
  ["denied", deniesIt],
  ["other_amount", givesAnotherAmount],
  ["changed", reportsChange],
  ["other_value", givesAnotherValue],
  ["other_holder", givesAnotherHolder],
  ["changed", bringsNews],
];

const TRANSCRIPT = /^\W*(?:user|human):[\s\S]*\n\W*(?:assistant|ai):|"role":\s*"(?:user|assistant)"/i;
const CODE = /```|^\s*(?:def|class|function|import) .*[:{;]\s*$/m;

export function readFact(text: string): Fact {
  const isStatement = text.length <= MAX_FACT_CHARS && !TRANSCRIPT.test(text);
  const record = isStatement ? objectIn(text) : undefined;
  const prose = text.slice(0, MAX_FACT_CHARS);
  const all = wordsOf(prose);
  const words = all.filter(isContent);
  const code = prose.search(CODE);
  const stated = code < 0 ? all : wordsOf(prose.slice(0, code));
  const clauses = isStatement && !record ? clausesOf(stated) : [];
  return { text, tokens: all, words, roots: new Set(words.map(({ root }) => root)), clauses, record };
}

export function countShared(one: Fact, other: Fact): number {
  let shared = 0;
  for (const root of one.roots) if (other.roots.has(root)) shared++;
  return shared;
}

/** The share of the shorter text's words that the other has too. */
export function overlapOf(one: Fact, other: Fact): number {
  return countShared(one, other) / Math.max(1, Math.min(one.roots.size, other.roots.size));
}

/** Among many words, one in common is chance. */
function isCloseMatch({ earlier, later, shared }: Contrast): boolean {
  const named = later.clause.ended.flat().filter(({ root }) => earlier.roots.has(root));
  if (
    named.some(({ is, kind }) => is === "name" || kind) &&
    (later.clause.isChange || later.clause.ended.flat().length <= 2)
  )
    return true;
  const common = new Set([...shared, ...named].map(({ root }) => root)).size;
  return common >= Math.max(1, Math.max(earlier.words.length, later.words.length) / 2);
}

function reasonFor(
  earlier: Clause,
  later: Clause,
  isWordy: boolean,
  standsOut: boolean,
): ConflictReason | undefined {
  // A plan can be revised like any fact, but a maybe outdates no fact.
  if (earlier.isUnsure !== later.isUnsure || later.isAddition) return undefined;
  // "I used Spotify" is outdated by "now", but no trip undoes another.
  if (earlier.isEvent && !(later.isNews && !later.isEvent && earlier.verb === later.verb)) return undefined;
  const contrast = contrastOf(earlier, later);
  if (isWordy && !isCloseMatch(contrast)) return undefined;
  const acquires = earlier.isDenied && earlier.verb === "have" && /^(?:buy|get|adopt)$/.test(later.verb);
  if (acquires)
    return subjectsMatch(contrast) && contrast.earlier.ownWords.length === 0 ? "denied" : undefined;
  if (later.isEvent && !changesCircumstance(contrast)) return undefined;
  const reason = RULES.find(([, applies]) => applies(contrast))?.[0];
  if (reason || isWordy || !succeedsIt(contrast, standsOut)) return reason;
  return later.isNews ? "changed" : "other_value";
}

/** With this many clauses, two texts must be alike as a whole, or some clause of one would always fit the other. */
const LONG = { clauses: 4, words: 24, overlap: 0.6 };

/** Two long texts that are the same but for one measurement need no parsing. */
function differInOneAmount({ words: before }: Fact, { words: after }: Fact): boolean {
  if (before.length !== after.length || before.length < LONG.words / 2) return false;
  const [place, another] = before.flatMap(({ root }, at) => (root === after[at]?.root ? [] : at));
  if (place === undefined || another !== undefined) return false;
  const measure = before[place]?.measure;
  return measure === after[place]?.measure && /^(?:time|bytes|money|share)$/.test(measure ?? "");
}

/** Most lookalikes are two statements that meet in one word by chance, and need no closer look. */
function meetByChance(earlier: Fact, later: Fact): boolean {
  const isUnlisted = ({ words }: Fact): boolean =>
    words.every((word) => !word.kind && topicsOf(word).length === 0);
  return (
    earlier.clauses.length + later.clauses.length === 2 &&
    !later.clauses[0]?.isNews &&
    overlapOf(earlier, later) < 1 / 3 &&
    Math.min(earlier.roots.size, later.roots.size) > 3 &&
    (isUnlisted(earlier) || isUnlisted(later))
  );
}

function compareClauses(earlier: Fact, later: Fact, standsOut: boolean): ConflictReason | undefined {
  if (earlier.record && later.record)
    return revises(earlier.record, later.record) ? "other_value" : undefined;
  const [opening, laterOpening] = [earlier.clauses[0], later.clauses[0]];
  if (!opening || !laterOpening || meetByChance(earlier, later)) return undefined;
  if (differInOneAmount(earlier, later)) return "other_amount";
  const isLong = Math.max(earlier.clauses.length, later.clauses.length) > LONG.clauses;
  const isWordy = Math.max(earlier.words.length, later.words.length) > LONG.words;
  const isAlike = overlapOf(earlier, later) >= LONG.overlap;
  const opensOtherwise =
    earlier.clauses.length > 1 &&
    later.clauses.length > 1 &&
    subjectsDiffer(contrastOf(opening, laterOpening));

  for (const after of later.clauses) {
    if (!after.isNews && isLong && !isAlike) continue;
    // What the earlier text already said is no news, however it reads beside its other clauses.
    if (earlier.clauses.some((before) => isRestated(before, after))) continue;
    for (const before of earlier.clauses) {
      const areDetails = before !== opening && after !== laterOpening;
      if (areDetails && opensOtherwise && !after.isNews) continue;
      if (later.clauses.some((kept) => isRestated(before, kept))) continue;
      const reason = reasonFor(before, after, isWordy, standsOut);
      if (reason) return reason;
    }
  }
  return undefined;
}

/**
 * Why the later text probably replaces the earlier one. Undefined if both hold, or they say the same.
 * `standsOut` says that a model finds no other memory nearly as close to the later one.
 */
export function whyReplaced(earlier: Fact, later: Fact, standsOut = false): ConflictReason | undefined {
  const reason = compareClauses(earlier, later, standsOut);
  return reason && !sayTheSame(earlier.text, later.text) ? reason : undefined;
}

/** Words that a text which conflicts with this one may use in place of any of its own. */
export function relatedWords({ words }: Fact): string[] {
  const circumstances = CIRCUMSTANCES.map(({ states, changes }) => `${states} ${changes}`.split(" ")).filter(
    (group) => group.some((word) => words.some(({ root }) => root === rootOf(word))),
  );
  return [...new Set([...circumstances.flat(), ...words.flatMap(({ kind }) => kind?.words ?? [])])];
}

/** Other words for the matters that a short text speaks of. */
export function topicWords({ words }: Fact): string[] {
  return words.length > LONG.words ? [] : [...new Set(words.flatMap(topicsOf))].flat();
}

function isRestated(one: Clause, other: Clause): boolean {
  return one.gist === other.gist;
}
