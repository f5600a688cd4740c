import { englishWordsStarting, isEnglishWord } from "./english-words";
import { stopWordIn } from "./guess-language";
import { STOP_WORDS } from "./stop-words";
import type { Word } from "./tokenize";

/** The fewest letters for each kind of slip. The shorter a word, the more real words lie one slip away. */
const SHORTEST = { swapped: 4, missing: 4, extra: 5, wrong: 6, twoSlips: 9 };
/** No dictionary vouches for a name or a word of another language, so below this only a swap counts as a slip. */
const SHORTEST_UNVOUCHED = 8;
const LONGEST = 24;

const ALPHABETS = [
  "abcdefghijklmnopqrstuvwxyz",
  "абвгдежзиклмнопрстуфхцчшщъыьэюя",
  "αβγδεζηθικλμνξοπρστυφχψω",
  "ابتثجحخدذرزسشصضطظعغفقكلمنهوية",
];

/** A word that the dictionary has is never a slip, even if the bank lacks it. */
export function mayBeMisspelt({ folded }: Word): boolean {
  return folded.length >= SHORTEST.swapped && folded.length <= LONGEST && !isEnglish(folded);
}

/** The dictionary lacks some regular forms of its newer words. */
function isEnglish(word: string): boolean {
  return isEnglishWord(word) || isEnglishWord(word.replace(/(?<=.{5})(?:s|ed|ing)$/, ""));
}

/** The stop word that "waht" or "teh" stands for. The German "ist" stands for itself. */
export function stopWordMeant(word: Word): string | undefined {
  const { written, folded } = word;
  if (stopWordIn(word).length > 0) return undefined;
  if (folded.length < 3 || /\p{Lu}./u.test(written.slice(1)) || isEnglishWord(folded)) return undefined;
  return swaps(folded).find((spelling) => STOP_WORDS.has(spelling));
}

/** What the writer may have meant, likeliest first. Only a swap moves the first letter: Preact is not React. */
export function respell({ folded: word, lower }: Word, isUnvouched: boolean): string[] {
  const letters = [...(ALPHABETS.find((alphabet) => alphabet.includes(word.charAt(0))) ?? new Set(word))];
  const unvouched = isUnvouched || !/^[a-z]+$/.test(lower);
  if (unvouched && word.length < SHORTEST_UNVOUCHED)
    return word.length > SHORTEST.swapped ? swaps(word).slice(1) : [];

  // A short word that only lacks its end is more likely an abbreviation, such as "stat".
  const added = insertions(word, letters);
  const near = [
    ...swaps(word),
    ...(word.length > SHORTEST.missing
      ? added
      : added.filter((longer) => isEnglishWord(longer) && !longer.startsWith(word))),
    ...(word.length >= SHORTEST.extra ? deletions(word) : []),
    ...(word.length >= SHORTEST.wrong ? substitutions(word, letters) : []),
  ];
  const far = !unvouched && word.length >= SHORTEST.twoSlips ? twoSlipsAway(word) : [];
  return [...new Set([...near.filter(isEnglishWord), ...near, ...far])].filter(
    (spelling) => spelling !== word,
  );
}

/** Only English words, since there are far too many other spellings to look up. */
function twoSlipsAway(word: string): string[] {
  return englishWordsStarting(word.charAt(0)).filter((other) => isWithin(2, word, other, 1, 1));
}

/** Whether this many slips turn the rest of `a`, from `i` on, into the rest of `b`, from `j` on. */
function isWithin(slips: number, a: string, b: string, i: number, j: number): boolean {
  if (Math.abs(a.length - i - (b.length - j)) > slips) return false;
  if (i >= a.length || j >= b.length) return true;
  if (a[i] === b[j]) return isWithin(slips, a, b, i + 1, j + 1);
  if (slips === 0) return false;
  const skipping = (ofA: number, ofB: number): boolean => isWithin(slips - 1, a, b, i + ofA, j + ofB);
  return (
    skipping(1, 1) ||
    skipping(1, 0) ||
    skipping(0, 1) ||
    (a[i] === b[j + 1] && a[i + 1] === b[j] && skipping(2, 2))
  );
}

/** Each place after the first letter. */
function places(word: string): number[] {
  return Array.from({ length: word.length - 1 }, (_, at) => at + 1);
}

function swaps(word: string): string[] {
  return places(word).map((at) => word.slice(0, at - 1) + word[at] + word[at - 1] + word.slice(at + 1));
}

function deletions(word: string): string[] {
  return places(word).map((at) => word.slice(0, at) + word.slice(at + 1));
}

function insertions(word: string, letters: string[]): string[] {
  return [...places(word), word.length].flatMap((at) =>
    letters.map((letter) => word.slice(0, at) + letter + word.slice(at)),
  );
}

function substitutions(word: string, letters: string[]): string[] {
  return places(word).flatMap((at) =>
    letters.map((letter) => word.slice(0, at) + letter + word.slice(at + 1)),
  );
}
