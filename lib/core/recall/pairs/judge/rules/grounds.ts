import type { Phrase } from "../clauses";
import type { Contrast, Side } from "../contrast";
import { ATTRIBUTES, MANY, ROLES } from "../vocabulary";
import type { Word } from "../words";

// What several rules ask of two clauses.

export type Rule = (contrast: Contrast) => boolean;

export const isAmount = ({ is }: Word): boolean => is === "amount";
export const isName = ({ is, kind }: Word): boolean => is === "name" || kind !== undefined;
export const isPlain = (word: Word): boolean => !isAmount(word) && !isName(word);
export const isAttribute = ({ root }: Word): boolean => ATTRIBUTES.has(root);

/** The share of the words that the side has too. */
export function shareIn(side: Side, words: Word[]): number {
  return words.filter(({ root }) => side.roots.has(root)).length / words.length;
}

/** What a side alone says, short of phrases that only tell since when or why. */
export function valuesOf({ ownPhrases }: Side): Phrase[] {
  return ownPhrases.filter(({ link }, place) => place === 0 || !/^(?:since|after|as|of)$/.test(link));
}

/** "For caching" against "for sessions". */
export function purposesDiffer({ earlier, later }: Contrast): boolean {
  const hasPurpose = ({ ownPhrases }: Side): boolean =>
    ownPhrases.some(({ link, words }) => /^(?:for|when|if)$/.test(link) && !words.some(isAmount));
  const isEmployer = earlier.clause.verb === "work" && later.clause.verb === "work";
  return hasPurpose(earlier) && hasPurpose(later) && !isEmployer;
}

/** Whether its subject can have many of what it states, as with likes, features and allergies. */
export function takesMany({ clause }: Side): boolean {
  const adjective = clause.verb === "be" ? clause.phrases[0]?.words[0]?.root : undefined;
  // What is called, handled or owned by something has one of it.
  const hasOne = clause.isPassive && ROLES.has(clause.verb);
  // A person works at one place, but with many people, and a program works in many places.
  const isCompany =
    clause.verb === "work" &&
    (clause.phrases[0]?.link === "with" ||
      (clause.subject.length > 0 &&
        clause.phrases[0]?.link !== "at" &&
        clause.phrases[0]?.link !== "as" &&
        clause.phrases[0]?.link !== "for"));
  return clause.isOption || isCompany || (MANY.has(clause.verb) && !hasOne) || MANY.has(adjective ?? "");
}

/** Each names its own thing of one kind, such as npm and pnpm. */
export function nameRivals({ earlier, later }: Contrast): boolean {
  const before = [...earlier.ownWords, ...earlier.ownSubject];
  return later.ownWords.some(({ kind }) => kind && before.some((word) => word.kind === kind));
}

/** The later clause says what it replaces, and the earlier one has neither that nor its like. */
export function namesAnother(contrast: Contrast): boolean {
  return contrast.later.clause.ended.flat().some((word) => !isAmount(word)) && !nameRivals(contrast);
}

export function eitherDenies({ earlier, later }: Contrast): boolean {
  return earlier.clause.isDenied || later.clause.isDenied;
}
