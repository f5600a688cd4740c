import { guessLanguage, isSureStopWord } from "./guess-language";
import { LATIN, type Language } from "./languages";
import { tokenize, type Word } from "./tokenize";

const SHORTEST_STEM = 2;
/** Among many languages, some stemmer cuts a word down to what any word might start with. */
const MANY = { languages: 5, shortestStem: 4 };

/** The word's stem in each of the languages. No word starts with "~", so a stem cannot collide with one. */
export function stemsOf({ lower }: Word, languages: readonly Language[], shortest = 0): string[] {
  const stems = new Set(languages.map((language) => language.stem(lower)));
  return [...stems]
    .filter((stem) => stem.length >= Math.max(SHORTEST_STEM, shortest))
    .map((stem) => `~${stem}`);
}

/**
 * What a text is indexed under. Each word has a term that does not depend on any guess, so the same word always
 * matches. A word that may not be English also has its stem in each language that the text may be in.
 */
export function termsAndStems(text: string): { terms: string[]; stems: string[] } {
  const tokens = tokenize(text);
  const guess = guessLanguage(tokens);
  const [terms, stems]: [string[], string[]] = [[], []];
  for (const { term, kind, word } of tokens) {
    if (kind === "stop" || (word && isSureStopWord(word, guess))) continue;
    terms.push(term);
    const languages = word?.languages === LATIN ? guess.possible : word?.languages;
    if (!word || !languages?.length) continue;
    const shortest =
      languages.length < MANY.languages ? 0 : Math.min(MANY.shortestStem, word.lower.length - 1);
    stems.push(...stemsOf(word, languages, shortest));
  }
  // Stop words count only in a text that has nothing else.
  return { terms: terms.length > 0 ? terms : tokens.map(({ term }) => term), stems };
}
