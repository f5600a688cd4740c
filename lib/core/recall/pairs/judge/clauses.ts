import { findVerb, looksPast } from "./find-verb";
import { CHANGES, ENDINGS, FAULTS, INTENTIONS, OPPOSITES, rootOf, VERBS } from "./vocabulary";
import { isContent, type Word } from "./words";

/** Words that belong together, with the preposition before them. An object has none. */
export interface Phrase {
  link: string;
  words: Word[];
}

/** One statement, as far as its shape can be told without a grammar. */
export interface Clause {
  /** What it is about, with any condition that opens it, as in "On Linux, …". */
  subject: Word[];
  /** The subject is the user. */
  isPersonal: boolean;
  /** Its root: "be" if it only equates, and "" if none was found. Then every word is in `phrases`. */
  verb: string;
  phrases: Phrase[];
  /** What it names as no longer so. */
  ended: Word[][];
  isPassive: boolean;
  isDenied: boolean;
  /** It tells what happened once, which nothing later makes untrue. */
  isEvent: boolean;
  /** Its verb is one of change, such as "moved". */
  isChange: boolean;
  /** It is a change, or has a word such as "now". */
  isNews: boolean;
  isAddition: boolean;
  /** "Customers can pay by card" leaves room for other ways. */
  isOption: boolean;
  /** It says that its subject is "the" something, of which there is one. */
  namesPost: boolean;
  /** A wish, a question or a maybe. */
  isUnsure: boolean;
  /** Equal for two clauses with the same words. */
  gist: string;
}

function startsStatement(words: Word[], at: number): boolean {
  const rest = words.slice(at, at + 6);
  const [first, second] = rest;
  if (!first || !second) return false;
  if (/^(?:pronoun|now|be|helper)$/.test(first.is) || (first.is === "self" && !first.owns)) return true;
  if (first.is === "plain" && (VERBS.has(first.root) || looksPast(first))) return second.is !== "stop";
  const end = rest.findIndex(({ is }) => is === "stop" || is === "pause" || is === "link");
  return (findVerb(end < 0 ? rest : rest.slice(0, end))?.start ?? 0) > 0;
}

function opensWithCondition([first]: Word[]): boolean {
  return first?.is === "condition" || (first?.is === "link" && first.text !== "instead-of");
}

/** Each part, and whether it goes on from the one before it in the same sentence. */
function split(words: Word[]): { words: Word[]; goesOn: boolean }[] {
  const parts = [{ words: [] as Word[], goesOn: false }];
  for (const [at, word] of words.entries()) {
    const part = (parts.at(-1) as (typeof parts)[number]).words;
    const isInCondition = opensWithCondition(part) && !part.some(({ is }) => is === "pause");
    const mayEnd = (word.is === "pause" || word.text === "and") && !isInCondition && part.length > 1;
    const ends = mayEnd
      ? startsStatement(words, at + 1) && findVerb(part)
      : word.is === "joiner" && word.text !== "and";
    if (word.is === "stop" || word.text === "?") {
      part.push(word);
      parts.push({ words: [], goesOn: word.text === ";" });
    } else if (ends) parts.push({ words: [], goesOn: true });
    else part.push(word);
  }
  return parts.filter((part) => part.words.some(isContent));
}

function phrasesOf(words: Word[]): Phrase[] {
  const phrases: Phrase[] = [{ link: "", words: [] }];
  for (const [at, word] of words.entries()) {
    const last = phrases.at(-1) as Phrase;
    const deniesNext = word.is === "not" && /^(?:pause|joiner)$/.test(words[at - 1]?.is ?? "");
    if (deniesNext) phrases.push({ link: "instead-of", words: [] });
    else if (word.is === "link" && last.link === "instead-of" && last.words.length === 0) continue;
    else if (word.is === "link" || word.is === "condition") phrases.push({ link: word.text, words: [] });
    else if (word.is === "pause" && last.link === "instead-of") phrases.push({ link: "", words: [] });
    else if (
      /^(?:this|last|next)$/.test(words[at - 1]?.text ?? "") &&
      /^(?:week|month|year|quarter)$/.test(word.text)
    ) {
      if (last.words.at(-1) === words[at - 1]) last.words.pop();
    } else if (isContent(word) || /^[<>≤≥]/.test(word.text)) last.words.push(word);
    else if (word.is === "self" && at > 0 && !word.owns) last.words.push(word);
  }
  // A preposition with nothing after it is a state, as in "logging is off".
  const { link, words: after } = phrases.at(-1) as Phrase;
  if (after.length === 0 && /^(?:on|off)$/.test(link)) after.push({ text: "on", root: "on", is: "plain" });
  return phrases.filter((phrase) => phrase.words.length > 0);
}

/** Moves what the clause names as old out of its phrases. */
function takeEnded(clause: Clause, ends: boolean): void {
  const isOld = ({ link }: Phrase, place: number): boolean =>
    link === "instead-of" || (link === "from" && clause.isChange) || (ends && place === 0 && link === "");
  const old = clause.phrases.filter(isOld);
  clause.phrases = clause.phrases.filter((phrase) => !old.includes(phrase));
  clause.ended = old.map(({ words }) => words);
  if (!ends) return;
  const leaves = /^(?:left|leav|quit|resign|retir)$/.test(clause.verb);
  const hasObject = old.some(({ link }) => link === "");
  if (clause.subject.length > 0 && (!hasObject || leaves)) {
    clause.ended.push(clause.subject);
    clause.subject = [];
  } else if (!hasObject) clause.ended.push(...clause.phrases.splice(0, 1).map(({ words }) => words));
}

function withoutLabel(words: Word[]): Word[] {
  const start = words.findIndex(({ is }) => is !== "sign" && is !== "now");
  return words[start - 1]?.is === "sign" ? words.slice(start) : words;
}

function toClause(written: Word[], before: Clause | undefined): Clause {
  const all = withoutLabel(written).map((word) => {
    const opposite = OPPOSITES.get(word.text);
    return opposite ? { ...word, root: rootOf(opposite) } : word;
  });
  const comma = opensWithCondition(all) ? all.findIndex(({ is }) => is === "pause") : -1;
  const words = all.slice(comma + 1);
  const place = findVerb(words);
  const head = words.slice(0, place?.start ?? 0);
  const rest = words.slice(place?.end ?? 0);
  const verb = place ? (place.verb?.root ?? "be") : "";
  const has = (is: Word["is"]): boolean => written.some((word) => word.is === is);

  const hasOwnSubject = head.some((word) => isContent(word) || /^(?:i|we|user)$/.test(word.text));
  const inherited = hasOwnSubject ? undefined : before;
  const subject = [...all.slice(0, comma + 1), ...head].filter(isContent);
  const happened =
    place !== undefined &&
    (place.isPast || /^(?:cut|quit)$/.test(verb) || words.some(({ text }) => text === "been"));
  const isCured = verb === "fix" && place?.isPassive === true && subject.some(({ root }) => FAULTS.has(root));
  const ends =
    (ENDINGS.has(verb) || isCured) &&
    (happened || (place?.isPassive === true && /^(?:deprec|retir|cancel|discontinu)$/.test(verb)));
  const hasLink = (link: string): boolean => rest.some(({ text }) => text === link);
  const goesFromTo =
    hasLink("from") &&
    hasLink("to") &&
    subject.length > 0 &&
    rest.some(({ is }) => is === "amount") &&
    verb === "go";
  const isRedone = /^re(?:built|licensed|designed|implemented|branded|platformed)$/.test(
    place?.verb?.text ?? "",
  );
  // "Branches are cut from main" tells how things are done.
  const isHabit = place?.isPassive === true && !place.isPast && !words.some(({ text }) => text === "been");
  const isChange =
    (CHANGES.has(verb) || goesFromTo || isRedone) &&
    (happened || verb === "switch") &&
    !isHabit &&
    rest[0]?.text !== "up";
  const denial = words.findIndex(
    ({ is }, at) => is === "not" && !/^(?:pause|joiner)$/.test(words[at - 1]?.is ?? ""),
  );
  const opposes = words.some(({ text }) => OPPOSITES.has(text)) || (verb === "be" && rest[0]?.text === "off");
  const isState =
    !ends &&
    place?.verb?.kind !== undefined &&
    rest.every((word) => !isContent(word) || word.measure === "date") &&
    head.length > 0;
  // "My new car is red" is news, and "I need a new car" is not.
  const saysNow = written.some(
    (word) => word.is === "now" && (word.text !== "new" || head.includes(word) || verb === "have"),
  );
  const isNews = saysNow || isChange || ends;

  const clause: Clause = {
    subject: subject.length > 0 ? subject : (inherited?.subject ?? []),
    isPersonal:
      inherited?.isPersonal ?? (head.some(({ is, owns }) => is === "self" && !owns) && !head.some(isContent)),
    verb: isState ? "be" : verb,
    // A verb such as "shipped" or "fixed" is also the state that it leaves its subject in.
    phrases: phrasesOf(isState && place?.verb ? [place.verb] : rest),
    ended: [],
    isPassive: place?.isPassive ?? false,
    isDenied: denial >= 0 !== opposes,
    isEvent: place?.isPast === true && !isChange && !ends && !isState,
    isChange,
    isNews,
    isAddition: has("also"),
    namesPost: verb === "be" && rest.find(({ is }) => is !== "now")?.text === "the",
    isOption: words.some(({ text }) => text === "can"),
    isUnsure: has("hedge") || (INTENTIONS.has(verb) && !place?.isPassive) || written.at(-1)?.text === "?",
    gist: written.flatMap(({ is, root }) => (is === "article" || is === "stop" ? [] : root)).join(" "),
  };
  takeEnded(clause, ends && !clause.isDenied);
  // "I prefer rest rather than hiking" weighs two things, and reports no change.
  if (/^(?:prefer|like|learn|focus)$/.test(verb) && !isNews && clause.ended.flat().length > 2)
    clause.ended = [];
  clause.isNews ||= clause.ended.length > 0;
  return clause;
}

export function clausesOf(words: Word[]): Clause[] {
  const clauses: Clause[] = [];
  for (const part of split(words)) {
    const refersBack = part.goesOn || /^(?:it|they|he|she)$/.test(part.words[0]?.text ?? "");
    clauses.push(toClause(part.words, refersBack ? clauses.at(-1) : undefined));
  }
  return clauses;
}
