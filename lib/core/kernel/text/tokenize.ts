import { fold } from "./fold";
import { type Language, languagesWriting } from "./languages";
import { normalize } from "./normalize";
import { stem } from "./stem";
import { STOP_WORDS } from "./stop-words";

/**
 * `word` is a word, or a part of an identifier. `compound` is a whole identifier, path or hyphenated word,
 * and follows its parts. Scripts without spaces give each `character` and each adjacent `pair`.
 */
export type TokenKind = "word" | "stop" | "compound" | "character" | "pair";

export interface Token {
  term: string;
  kind: TokenKind;
  /** Missing for what is no word of any language: a number, an id, a compound. */
  word?: Word;
}

export interface Word {
  written: string;
  lower: string;
  folded: string;
  /** Those that are written in its letters. */
  languages: Language[];
  /** Filled in when first needed. */
  stopWordIn?: Language[];
}

const MAX_TERM_LENGTH = 64;
const MAX_WORD_LENGTH = 40;
const CACHE_SIZE = 50_000;

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u30fc\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]`;
// Repeats are bounded so that a megabyte of base64 cannot exhaust the regex engine's stack.
const CHUNK = new RegExp(
  String.raw`[${UNSPACED}]{1,256}|${LETTER}{1,256}(?:(?:_{1,2}|::|['’.\/\\:@\-])${LETTER}{1,256}){0,32}(?:\+\+|#)?|\p{Extended_Pictographic}`,
  "gv",
);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const IDEOGRAPH_OR_SYLLABLE = /[\p{sc=Han}\p{sc=Hangul}]/u;
const SEPARATOR = /[_./\\:@-]+/;
const CASE_CHANGE = /(?<=[\p{Ll}\p{N}])(?=\p{Lu}\p{L})|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const CONTRACTION = /['’](?:s|m|d|re|ve|ll)$/i;
const NEGATED_VERB = /n['’]t$/i;

const cache = new Map<string, Token[]>();

/** The tokens of a text, in order. Stored indexes depend on this: a change needs a new `TOKENIZER_VERSION`. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const chunk of normalize(text, "NFKC").match(CHUNK) ?? []) {
    tokens.push(...(STARTS_UNSPACED.test(chunk) ? unspacedTokens(chunk) : cachedTokens(chunk)));
  }
  return tokens;
}

/** A text's terms, which are the same whatever its language is taken for. Stop words count only when it has nothing else. */
export function termsOf(text: string): string[] {
  const tokens = tokenize(text);
  const meaningful = tokens.filter((token) => token.kind !== "stop");
  return (meaningful.length > 0 ? meaningful : tokens).map((token) => token.term);
}

/** The runs of a text that are written without spaces. */
export function unspacedRuns(text: string): string[] {
  return (normalize(text, "NFKC").match(CHUNK) ?? []).filter((chunk) => STARTS_UNSPACED.test(chunk));
}

function cachedTokens(chunk: string): Token[] {
  let tokens = cache.get(chunk);
  if (!tokens) {
    if (cache.size >= CACHE_SIZE) cache.clear();
    // A match is a slice that keeps its whole source text alive, so the cache holds a copy.
    const copy = Buffer.from(chunk).toString();
    tokens = spacedTokens(copy);
    cache.set(copy, tokens);
  }
  return tokens;
}

function spacedTokens(chunk: string): Token[] {
  if (NEGATED_VERB.test(chunk)) return [{ term: "not", kind: "stop" }];
  const whole = chunk.replace(CONTRACTION, "");
  const tokens: Token[] = [];
  const segments = whole.split(/[./\\:@'’]+/);
  for (const segment of segments) {
    const words = segment.split(SEPARATOR).flatMap((part) => part.split(CASE_CHANGE));
    if (!isEncodedData(segment, words)) tokens.push(...words.map(wordToken));
    if (words.length > 1) tokens.push(compoundToken(segment));
  }
  if (segments.length > 1) tokens.push(compoundToken(whole));
  return tokens.filter((token) => token.term !== "");
}

/** Base64 changes case every few letters, and its thousands of parts would only swell the index. */
function isEncodedData(segment: string, words: string[]): boolean {
  return (
    words.length > 5 && segment.length < 4.5 * words.length && /\d/.test(segment) && !SEPARATOR.test(segment)
  );
}

function wordToken(written: string): Token {
  const folded = fold(written);
  // Capitals tell the names "IT", "US" and "Will" from the stop words.
  const isName = written === "Will" || (/^[A-Z]{2,3}$/.test(written) && /^(?:it|us|who)$/.test(folded));
  const languages = written.length <= MAX_WORD_LENGTH ? languagesWriting(written) : undefined;
  // The lower case of the Turkish İ keeps its dot as a mark of its own.
  const word = languages && {
    written,
    lower: written.toLowerCase().replaceAll("i\u0307", "i"),
    folded,
    languages,
  };
  if (STOP_WORDS.has(folded) && !isName) return { term: folded, kind: "stop", word };
  return { term: shorten(stem(folded)), kind: "word", word };
}

/** One spelling for `getUserById`, `get_user_by_id` and `get-user-by-id`, and for either slash in a path. */
function compoundToken(text: string): Token {
  const joined = fold(text)
    .replace(/(?<!\d)[_'’-]+|[_'’-]+(?!\d)/g, "")
    .replaceAll("\\", "/");
  return { term: shorten(stem(joined)), kind: "compound" };
}

function unspacedTokens(run: string): Token[] {
  const characters = [...run];
  const tokens: Token[] = [];
  const add = (term: string, kind: TokenKind): void => {
    tokens.push({ term, kind: STOP_WORDS.has(term) ? "stop" : kind });
  };
  characters.forEach((character, index) => {
    if (characters.length === 1 || IDEOGRAPH_OR_SYLLABLE.test(character)) add(character, "character");
    const next = characters[index + 1];
    if (next) add(character + next, "pair");
  });
  return tokens;
}

function shorten(term: string): string {
  return term.length <= MAX_TERM_LENGTH ? term : term.slice(0, MAX_TERM_LENGTH).toWellFormed();
}
