import { isEnglishWord } from "./english-words";
import { type Guess, guessLanguage, isSureStopWord, seemsStopWord } from "./guess-language";
import { LATIN, type Language } from "./languages";
import { stemsOf } from "./stems";
import { type Token, termsOf, tokenize, unspacedRuns, type Word } from "./tokenize";

/** A compound's parts already count, so matching it whole only adds to them. */
const COMPOUND_WEIGHT = 0.7;
/** For what plays the part of a stop word and may yet mean something, such as Japanese endings and particles. */
const MINOR_WEIGHT = 0.3;
/** Up to this many words tell nothing of their language, even if English has them all. */
const TOO_FEW_TO_TELL = 2;
/** Past this many, the guess is good, and stemming in every language is slow. */
const ENOUGH_TO_TELL = 64;

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

export interface QueryTerms {
  /** Each term's weight, in order of first use. */
  weights: Map<string, number>;
  /** Words that follow each other in the query. */
  pairs: [string, string][];
  /** The stems by which a term that may not be English also matches. */
  stems: Map<string, string[]>;
  /** The terms that say what the query is about: no compound, nothing like a stop word, and no word of a date. */
  subject: Map<string, Word | undefined>;
  /** Whether it seems to be in another language, rather than English with a slip or two. */
  isForeign: boolean;
}

/** `dates` are the phrases of the query that were read as dates, and `limits` those of them that bound a time. */
export function queryTerms(query: string, { dates = "", limits = "" } = {}): QueryTerms {
  const all = tokenize(query);
  const guess = guessLanguage(all);
  const loneCharacters = singleCharacterWords(query);
  const isStop = ({ kind, word }: Token): boolean =>
    kind === "stop" || (word !== undefined && isSureStopWord(word, guess));
  const meaningful = all.filter(
    (token) => !isStop(token) && (token.kind !== "character" || loneCharacters.has(token.term)),
  );
  const tokens = meaningful.length > 0 ? meaningful : all;

  const [ofDates, ofLimits] = [new Set(termsOf(dates)), new Set(termsOf(limits))];
  const read: QueryTerms = {
    weights: new Map(),
    pairs: pairsOf(tokens),
    stems: new Map(),
    subject: new Map(),
    isForeign: guess.likeliest.length > 0 || (guess.possible.length > 0 && all.filter(isUnknown).length > 2),
  };
  for (const token of tokens) {
    const { term, kind, word } = token;
    const weight = ofLimits.has(term) ? MINOR_WEIGHT : weightOf(token, guess);
    read.weights.set(term, (read.weights.get(term) ?? 0) + weight);
    if (kind === "stop") continue;
    if (weight === 1 && !ofDates.has(term)) read.subject.set(term, word);
    const stems = word ? stemsOf(word, languagesToTry(word, guess, all.length)) : [];
    if (stems.length > 0) read.stems.set(term, [...new Set([...(read.stems.get(term) ?? []), ...stems])]);
  }
  return read;
}

/** A wrong guess would lose the match, so a short query is stemmed in every language of its script. */
function languagesToTry({ lower, languages }: Word, { possible }: Guess, length: number): Language[] {
  if (languages !== LATIN) return languages;
  if (length > ENOUGH_TO_TELL) return possible;
  return possible.length > 0 || length <= TOO_FEW_TO_TELL || !isEnglishWord(lower) ? LATIN : [];
}

function isUnknown({ word }: Token): boolean {
  return word !== undefined && !isEnglishWord(word.lower);
}

function pairsOf(tokens: Token[]): [string, string][] {
  const words = tokens.filter((token) => token.kind === "word").map((token) => token.term);
  const pairs = new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
  return [...pairs].map((pair) => pair.split(" ") as [string, string]);
}

function weightOf({ kind, term, word }: Token, guess: Guess): number {
  if (kind === "compound") return COMPOUND_WEIGHT;
  const isMinor = word ? seemsStopWord(word, guess) : kind === "pair" && /^\p{sc=Hiragana}+$/u.test(term);
  return isMinor ? MINOR_WEIGHT : 1;
}

/** 猫 alone is a word; the 五 of 周五 is not, and searching for it would find every date in May. */
function singleCharacterWords(query: string): Set<string> {
  const words = unspacedRuns(query).flatMap((run) =>
    Array.from(segmenter.segment(run), (part) => part.segment),
  );
  return new Set(words.filter((word) => [...word].length === 1));
}
