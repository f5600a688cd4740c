import { isEnglishWord } from "./english-words";
import { LATIN, type Language } from "./languages";
import type { Token, Word } from "./tokenize";

/** English with names and jargon stays below this share of words that its dictionary lacks. */
const FOREIGN_SHARE = 0.4;
/** In prose, at least this share of the words are stop words. Code and logs have fewer. */
const PROSE_SHARE = 0.1;
/** Some languages, such as Finnish, have no more than this share. */
const RARE_SHARE = 0.03;
/** A text this short may be prose with no stop word at all. */
const FEW_WORDS = 16;
/** A language with this share of the leader's stop words, less one, is still possible. */
const CLOSE_SHARE = 0.7;
/** For a longer text, which would otherwise be slow to index. */
const MAX_POSSIBLE = 4;
/** Some lists hold long words that carry meaning, such as "trabajo" and "жизнь". */
const LONGEST_DROPPED = 4;

/** What the words of a text in Latin letters may be, besides English. Other scripts tell their language. */
export interface Guess {
  /** Empty for English. The less the text tells, the more there are. */
  possible: Language[];
  /** Those whose stop words it uses most. */
  likeliest: Language[];
  isSure: boolean;
}

const ENGLISH: Guess = { possible: [], likeliest: [], isSure: false };

export function guessLanguage(tokens: readonly Token[]): Guess {
  const words: Word[] = [];
  let [unknown, englishStops] = [0, 0];
  for (const { kind, word } of tokens) {
    if (word?.languages !== LATIN) continue;
    words.push(word);
    if (kind === "stop") englishStops++;
    else if (word.lower.length > 1 && !isEnglishWord(word.lower)) unknown++;
  }
  if (unknown <= englishStops || unknown < (FOREIGN_SHARE / 2) * words.length) return ENGLISH;

  const found = new Map(LATIN.map((language): [Language, Word[]] => [language, []]));
  for (const word of words) for (const language of stopWordIn(word)) found.get(language)?.push(word);
  const most = Math.max(...[...found.values()].map(({ length }) => length));
  const having = (least: number): Language[] =>
    LATIN.filter((language) => (found.get(language)?.length ?? 0) >= least);
  const isProse = most > englishStops && most >= PROSE_SHARE * words.length;
  const likeliest = isProse ? having(most) : [];
  const isSure = likeliest.some((language) => provesLanguage(found.get(language) ?? []));

  const isShort = words.length <= FEW_WORDS;
  const mayBeProse = isShort
    ? most >= englishStops
    : most > englishStops && most >= RARE_SHARE * words.length;
  if (!isSure && !(mayBeProse && unknown >= FOREIGN_SHARE * words.length)) return ENGLISH;
  const countOf = (language: Language): number => found.get(language)?.length ?? 0;
  const possible = having(Math.floor(CLOSE_SHARE * most) - 1).sort((a, b) => countOf(b) - countOf(a));
  return { possible: isShort ? possible : possible.slice(0, MAX_POSSIBLE), likeliest, isSure };
}

/** "ci", "ai" and "os" are stop words somewhere, so it takes several of such short ones. */
function provesLanguage(stopWords: Word[]): boolean {
  const telling = new Set(
    stopWords.map(({ lower }) => lower).filter((word) => word.length > 1 && !isEnglishWord(word)),
  );
  return telling.size >= 3 || (stopWords.length >= 2 && [...telling].some((word) => word.length > 2));
}

/** The languages that have it as a stop word. In capitals it is an abbreviation. */
export function stopWordIn(word: Word): Language[] {
  const { written, lower, folded, languages } = word;
  word.stopWordIn ??=
    written.slice(1) === lower.slice(1) ? languages.filter((language) => language.hasStopWord(folded)) : [];
  return word.stopWordIn;
}

/** Whether the word is a stop word in what seems to be the text's language. */
export function seemsStopWord(word: Word, { likeliest }: Guess): boolean {
  return stopWordIn(word).some((language) => word.languages !== LATIN || likeliest.includes(language));
}

/** Whether it is so surely a stop word that nothing is lost without it. With a capital, it may be a name. */
export function isSureStopWord(word: Word, guess: Guess): boolean {
  if (word.languages === LATIN && !(guess.isSure && word.written === word.lower)) return false;
  return word.folded.length <= LONGEST_DROPPED && seemsStopWord(word, guess);
}
