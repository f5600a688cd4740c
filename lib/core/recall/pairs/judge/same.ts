import { LRUCache } from "lru-cache";
import { canonicalJson } from "@/lib/core/kernel/text/canonical-json";
import { looksPast } from "./find-verb";
import { objectIn } from "./records";
import { haveSameRoles, type Roles, readingsOf } from "./roles";
import { type Word, wordsOf } from "./words";

/** A longer text repeats another only letter for letter. */
const READ_CHARS = 2000;

interface Claim {
  /** The words that matter, in order. */
  wording: string;
  readings: Roles[];
  /** It says what should be, which is not to say that it is. */
  isRule: boolean;
}

const cache = new LRUCache<string, Claim>({
  max: 5000,
  maxSize: 1_000_000,
  sizeCalculation: (_, text) => text.length + 1,
});

const REWORDINGS: [RegExp, string][] = [
  [/^avoid(?: using)?\b/i, "Do not use"],
  [/\b(?:is|am) a (?:big )?fan of\b/i, "likes"],
  [/\bworks? as\b/i, "is"],
  [/\b(works?) for (?=\p{Lu})/u, "$1 at "],
  [/\bprefer(s?) (?:to use|using)\b/i, "prefer$1"],
  [/^(?:the user has|user has|I have) an? (\w+) (?:named|called)\b/i, "My $1 is called"],
  [/\bnot (all|every|always)\b/gi, "not-$1"],
];

function tokenOf(word: Word): string {
  const { is, text, root } = word;
  if (is === "not") return "not";
  if (is === "be") return /^w/.test(text) ? "was" : "";
  if (is === "article") return /^(?:his|her|their|your)$/.test(text) ? text : "";
  if (is === "filler" || is === "pause" || /^(?:do|does|:|=)$/.test(text)) return "";
  return looksPast(word) ? `${root}+ed` : root;
}

function spell(words: Word[]): string {
  return words.map(tokenOf).filter(Boolean).join(" ");
}

function readClaim(text: string): Claim {
  const record = objectIn(text);
  if (record)
    return {
      wording: record.label + JSON.stringify(canonicalJson(record.fields)),
      readings: [],
      isRule: false,
    };
  const words = wordsOf(REWORDINGS.reduce((reworded, [from, to]) => reworded.replace(from, to), text));
  while (words.at(-1)?.is === "stop") words.pop();
  const isRule = words.some((word) => /^(?:must|should|shall)$/.test(word.text));
  const namesWhose = words.some((word) => /^(?:his|her|their|your)$/.test(word.text));
  return { wording: spell(words) || text, readings: namesWhose ? [] : readingsOf(words), isRule };
}

function claimOf(text: string): Claim {
  const known = cache.get(text);
  if (known) return known;
  const claim = readClaim(text);
  cache.set(text, claim);
  return claim;
}

/**
 * Whether two texts make the same claim, so that a reader of one loses nothing without the other. It overlooks case,
 * articles, inflection and voice, and no number, sign, negation or change of roles. When in doubt it says no.
 */
export function sayTheSame(one: string, other: string): boolean {
  if (one === other) return true;
  const [shorter, longer] = [Math.min(one.length, other.length), Math.max(one.length, other.length)];
  if (longer > READ_CHARS || longer > 1.2 * shorter + 25) return false;
  const [first, second] = [claimOf(one), claimOf(other)];
  if (first.wording === second.wording) return true;
  const agree = (a: Roles, b: Roles): boolean =>
    (first.isRule === second.isRule || a.isOrder || b.isOrder) && haveSameRoles(a, b);
  return first.readings.some((a) => second.readings.some((b) => agree(a, b)));
}

const REVERSING = /^(?:without|off|before|after|above|below|under|over|instead-of)$/;

/** The parts of a text that a repeat must have too, in order: amounts with their signs, symbols and negations. */
export function decisivePartsOf(text: string): string {
  const isDecisive = ({ is, text: written }: Word): boolean =>
    is === "amount" ||
    is === "not" ||
    /[\d\p{S}]/u.test(written.replaceAll("`", "")) ||
    REVERSING.test(written);
  return spell(wordsOf(text).filter(isDecisive));
}
