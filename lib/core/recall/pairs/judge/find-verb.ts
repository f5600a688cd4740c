import { IRREGULAR_PAST, rootOf, VERBS } from "./vocabulary";
import { isContent, type Word } from "./words";

/** Where a clause's predicate lies. The subject is what comes before `start`, and the rest follows `end`. */
export interface VerbPlace {
  start: number;
  end: number;
  /** Missing if it is only "is", or a colon. */
  verb?: Word;
  isPassive: boolean;
  isPast: boolean;
}

export function looksPast({ text, is }: Word): boolean {
  return is === "plain" && (/..[^e]ed$|^used$/.test(text) || IRREGULAR_PAST.has(text));
}

/** Verbs whose past looks like their present. */
const UNCHANGING = /^(?:cut|quit|set|put|reset|run)$/;

function isAside({ is }: Word): boolean {
  return is === "not" || is === "now" || is === "filler" || is === "also";
}

function isHelper({ is, text }: Word): boolean {
  return is === "be" || is === "helper" || text === "might" || text === "may" || text === "could";
}

function endsInS({ text }: Word): boolean {
  return /[^su]s$/.test(text);
}

/** Reads a chain such as "has not been moved" to its end. */
function afterHelpers(words: Word[], start: number): VerbPlace {
  let end = start;
  while (words[end] && (isHelper(words[end] as Word) || isAside(words[end] as Word))) end++;
  const helpers = words.slice(start, end).filter(isHelper);
  const last = helpers.at(-1) as Word;
  const next = words[end]?.is === "plain" ? words[end] : undefined;
  const isPast = helpers.some(({ text }) => /^(?:was|were|did|had)$/.test(text));
  const isParticiple = next !== undefined && (looksPast(next) || UNCHANGING.test(next.text));
  if (last.is === "be") {
    const isVerb = isParticiple || /^[a-z]+ing$/.test(next?.text ?? "");
    return isVerb
      ? { start, end: end + 1, verb: next, isPassive: isParticiple, isPast }
      : { start, end, isPassive: false, isPast };
  }
  if (/^ha/.test(last.text) && !isParticiple)
    return { start, end, verb: { text: "have", root: "have", is: "plain" }, isPassive: false, isPast };
  const isPerfect = /^ha/.test(last.text);
  return { start, end: next ? end + 1 : end, verb: next, isPassive: false, isPast: isPast || isPerfect };
}

/** Whether the word can be the verb of the noun before it. */
function agrees(words: Word[], at: number): boolean {
  const word = words[at] as Word;
  const before = words.slice(0, at).findLast((other) => !isAside(other));
  if (word.is !== "plain" || !before || before.owns || word.text.endsWith("ing")) return false;
  if (before.is === "self" || before.is === "pronoun") return before.text !== "user" || word.text !== "id";
  return isContent(before) && (looksPast(word) || endsInS(word) || endsInS(before));
}

/** In "pull requests need" and "the release notes are", the first candidate is still part of the subject. */
function isFollowedByVerb(words: Word[], at: number): boolean {
  const next = words.slice(at + 1).find((word) => !isAside(word));
  if (!next || /^(?:self|pronoun)$/.test(words[at - 1]?.is ?? "")) return false;
  return (
    isHelper(next) || (next.is === "plain" && VERBS.has(next.root) && agrees(words, words.indexOf(next)))
  );
}

/** Finds the predicate by helpers, known verbs and endings, in that order of trust. It is a guess, and English. */
export function findVerb(words: Word[]): VerbPlace | undefined {
  const at = (start: number): VerbPlace => {
    const verb = words[start] as Word;
    return { start, end: start + 1, verb, isPassive: false, isPast: looksPast(verb) };
  };
  const condition = words.findIndex(({ is }, place) => place > 0 && is === "condition");
  const main = condition < 0 ? words : words.slice(0, condition);
  const first = main.findIndex((word) => !isAside(word));
  const opener = main[first];
  if (!opener) return undefined;

  const helper = main.findIndex(isHelper);
  const known = main.findIndex(
    (word, place) =>
      (VERBS.has(word.root) || main[place - 1]?.is === "pronoun" || main[place - 1]?.text === "i") &&
      agrees(main, place) &&
      !isFollowedByVerb(main, place),
  );
  const colon = main.findIndex(({ text }) => text === ":" || text === "=");
  const second = main[first + 1];
  const opensWithVerb =
    opener.is === "plain" && (VERBS.has(opener.root) || looksPast(opener)) && colon !== first + 1;
  // "Use tabs in files that are new" is an order, while "Test files are new" is not.
  const nounsEnd = main.findIndex((word, place) => place > first && !isContent(word) && !isAside(word));
  const rival = Math.min(...[helper, known, colon].filter((place) => place >= 0));
  const isSurelyOrder =
    /^(?:use|prefer|avoid|keep|put)$/.test(opener.text) ||
    (first > 0 && opener.text === "run") ||
    second?.is === "article";
  // In "start branch names with", the word that looks like a verb has no more claim than the first.
  const outranks = rival === known && main[known]?.root === rootOf("name") && !endsInS(opener);
  if (opensWithVerb && (isSurelyOrder || outranks || rival === Infinity)) return at(first);
  if (opensWithVerb && helper < 0 && nounsEnd >= 0 && rival > nounsEnd && !endsInS(opener)) return at(first);

  if (rival === helper) return afterHelpers(main, helper);
  if (rival === known) return at(known);
  if (rival === colon) return { start: colon, end: colon + 1, isPassive: false, isPast: false };
  const isPlainOrder = opener.is === "plain" && /^[a-z]+$/.test(opener.text) && !endsInS(opener);
  const shaped = main.findIndex((_, place) => agrees(main, place) && !isFollowedByVerb(main, place));
  if (isPlainOrder && second && /^(?:link|article)$/.test(second.is)) return at(first);
  return shaped >= 0 ? at(shaped) : undefined;
}
