import { createRequire } from "node:module";
import { LRUCache } from "lru-cache";
import { fold } from "./fold";

const require = createRequire(import.meta.url);

/** A language other than English. Its stemmer and its stop words are loaded when a text first needs them. */
export class Language {
  private stemmer: ((word: string) => string) | undefined;
  private stopWords: Set<string> | undefined;
  // A size in place of `max` keeps the cache from taking its room before it is used.
  private readonly stems = new LRUCache<string, string>({ maxSize: 5_000, sizeCalculation: () => 1 });

  constructor(private readonly name: string) {}

  stem(word: string): string {
    let stem = this.stems.get(word);
    if (stem === undefined) {
      this.stemmer ??= require(`@orama/stemmers/${this.name}`).stemmer as (word: string) => string;
      stem = fold(this.stemmer(word));
      this.stems.set(word, stem);
    }
    return stem;
  }

  hasStopWord(folded: string): boolean {
    this.stopWords ??= new Set((require(`@orama/stopwords/${this.name}`).stopwords as string[]).map(fold));
    return this.stopWords.has(folded);
  }
}

const named = (names: string): Language[] => names.split(/\s+/).map((name) => new Language(name));

export const LATIN =
  named(`danish dutch finnish french german hungarian indonesian irish italian lithuanian norwegian
portuguese romanian serbian spanish swedish turkish`);

const SCRIPTS: [RegExp, Language[]][] = [
  [/^[\p{sc=Latin}\p{M}]+$/u, LATIN],
  [/^[\p{sc=Cyrillic}\p{M}]+$/u, named("russian")],
  [/^[\p{sc=Greek}\p{M}]+$/u, named("greek")],
  [/^[\p{scx=Arabic}\p{M}]+$/u, named("arabic")],
  [/^[\p{sc=Armenian}]+$/u, named("armenian")],
  [/^[\p{sc=Devanagari}]+$/u, named("indian nepali")],
  [/^[\p{sc=Tamil}]+$/u, named("tamil")],
];

/** The languages that are written in this word's letters. One with a digit has none. */
export function languagesWriting(word: string): Language[] | undefined {
  return SCRIPTS.find(([letters]) => letters.test(word))?.[1];
}
