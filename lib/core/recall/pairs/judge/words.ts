import { type Kind, kindOf } from "./kinds";
import {
  ALSO,
  ARTICLES,
  BE,
  CONDITIONS,
  FILLERS,
  HEDGES,
  HELPERS,
  JOINERS,
  LINKS,
  NEGATIONS,
  NOW,
  NUMBERED,
  PHRASES,
  PRONOUNS,
  rootOf,
  SELF,
} from "./vocabulary";

/** A `name` is capitalised or looks like code. An `amount` is a number or a time, with its sign and unit. */
export type WordClass =
  "plain" | "name" | "amount" | "sign" | "pause" | "stop" | (typeof CLOSED_CLASSES)[number][0];

export interface Word {
  /** In lower case. */
  text: string;
  /** What it is compared by. */
  root: string;
  is: WordClass;
  /** What an amount measures. Only amounts of one measure can replace each other. */
  measure?: string;
  kind?: Kind;
  /** It ends in 's, or is "my". */
  owns?: boolean;
}

const CLOSED_CLASSES = [
  ["article", ARTICLES],
  ["filler", FILLERS],
  ["link", LINKS],
  ["be", BE],
  ["hedge", HEDGES],
  ["helper", HELPERS],
  ["not", NEGATIONS],
  ["joiner", JOINERS],
  ["condition", CONDITIONS],
  ["self", SELF],
  ["pronoun", PRONOUNS],
  ["now", NOW],
  ["also", ALSO],
] as const;
const CLASS_OF = new Map<string, WordClass>(
  CLOSED_CLASSES.toReversed().flatMap(([name, words]) => [...words].map((word) => [word, name] as const)),
);

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const LETTERS = String.raw`[[\p{L}\p{N}\p{M}_]--[${UNSPACED}]]+`;
const UNSPACED_WORDS = [...CLASS_OF.keys()].filter((word) => new RegExp(`^[${UNSPACED}]{2}`, "u").test(word));
// Unlike the index's tokens, these keep signs and symbols: -18 is not 18, and $400 is not €400.
const PIECE = new RegExp(
  [
    "`[^`\\n]{1,120}`",
    ...UNSPACED_WORDS,
    String.raw`[\-+−~.\/#@\p{Sc}]{0,3}${LETTERS}(?:(?:[.\-\/:@'’\\]{1,3}|(?<=\d),(?=\d))${LETTERS})*(?:\+\+|[#%+\p{Sc}])?`,
    String.raw`[<>!=]=|\n|[^\s"'“”‘’«»\x60]`,
  ].join("|"),
  "gv",
);

const NUMBER_WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const NUMBERS = new Map<string, string>([
  ...NUMBER_WORDS.map((word, value): [string, string] => [word, String(value)]),
  ...Object.entries({ twenty: "20", thirty: "30", forty: "40", fifty: "50", sixty: "60" }),
]);
const MEASURES: [string, RegExp][] = [
  [
    "time",
    /^(?:ms|milliseconds?|s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|days?|weeks?|months?|years?)$/,
  ],
  ["bytes", /^(?:[kmgt]i?b|bytes?)$/],
  ["money", /^(?:dollars?|euros?|pounds?|usd|eur|gbp|\p{Sc})$/u],
  ["clock", /^(?:am|pm)$/],
  ["share", /^(?:%|percent)$/],
];
const UNIT_NAMES: Record<string, string> = {
  s: "second",
  sec: "second",
  min: "minute",
  h: "hour",
  hr: "hour",
};
const TIMES: [string, RegExp][] = [
  ["day", /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun|week)days?|weekends?)$/],
  ["date", /^(?:january|february|march|april|may|june|july|august|september|october|november|december)$/],
  [
    "time",
    /^(?:hourly|daily|nightly|weekly|biweekly|fortnightly|monthly|quarterly|yearly|annual(?:ly)?|twice)$/,
  ],
  ["clock", /^(?:noon|midnight|mornings?|afternoons?|evenings?)$/],
  ["count", /^(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)$/],
];

function measureIn(measures: [string, RegExp][], text: string): string | undefined {
  return measures.find(([, pattern]) => pattern.test(text))?.[0];
}

function unitRoot(unit: string): string {
  return UNIT_NAMES[rootOf(unit)] ?? rootOf(unit);
}

function amount(text: string): Word {
  const [, figure = text, unit = ""] = /^(.*\d)([a-z%\p{Sc}]*)$/u.exec(text) ?? [];
  const shape = /\p{Sc}/u.test(text) ? "money" : /\d:\d\d/.test(text) ? "clock" : undefined;
  const isDate = /^\d{4}-\d\d|^\d+\/\d+\/\d/.test(text);
  const measure =
    shape ??
    (isDate ? "date" : measureIn(MEASURES, unit)) ??
    (/^[km]?$|^(?:st|nd|rd|th)$/.test(unit) ? "count" : unit);
  const digits = figure.replace("−", "-").replace(/(?<=^\D*[1-9][\d,]*),(?=\d{3}(?!\d))/g, "");
  return { text, root: `${digits} ${unitRoot(unit)}`.trim(), is: "amount", measure };
}

function wordOf(piece: string, startsSentence: boolean): Word {
  if (piece.length > 2 && piece.startsWith("`"))
    return { text: piece, root: piece.slice(1, -1), is: "name", kind: kindOf(piece.slice(1, -1)) };
  const written = piece.replace(/['’]s$/i, "");
  const text = written.toLowerCase();
  const owns = written !== piece;
  if (/^[.;!\n。】]$/.test(text)) return { text, root: text, is: "stop" };
  if (/^[,、]$/.test(text)) return { text, root: text, is: "pause" };
  if (!/[\p{L}\p{N}]/u.test(text)) return { text, root: text, is: "sign" };
  if (text === "my") return { text, root: "user", is: "self", owns: true };
  if (text === "instead-of") return { text, root: text, is: "link" };
  if (/^[-+−~.\p{Sc}]*\d/u.test(text) || /^v\d[\d.]*$/.test(text)) return amount(text);
  if (NUMBERS.has(text)) return amount(NUMBERS.get(text) as string);

  // "Service A", "in May" and "the US" are no function words.
  const isCapital = written !== text && text !== "i" && text !== "user" && !startsSentence;
  const closed = isCapital && !/^(?:NOT|NEVER|NO|MUST)$/.test(written) ? undefined : CLASS_OF.get(text);
  if (closed) return { text, root: closed === "self" ? "user" : text, is: closed, owns };
  const measure = measureIn(TIMES, text);
  if (measure) return { text, root: text.replace(/s$/, ""), is: "amount", measure };
  const kind = (isCapital ? kindOf(written) : undefined) ?? kindOf(text);
  if (/[\d_./@#\\]|^-/.test(text)) return { text, root: written, is: "name", kind, owns };
  const isName = isCapital || /.\p{Lu}/u.test(written);
  return {
    text,
    root: rootOf(/^[A-Z]{2,}s$/.test(written) ? text.slice(0, -1) : text),
    is: isName ? "name" : "plain",
    kind,
    owns,
  };
}

/** Joins a number to its unit, and tells a number that names a thing, as in "ticket 412". */
function withAmountsJoined(words: Word[]): Word[] {
  const joined: Word[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    const unit = measureIn(MEASURES, word.text);
    const isBareNumber = last?.measure === "count" && /\d$/.test(last.root);
    if (last && unit && (isBareNumber || (last.measure === "clock" && unit === "clock"))) {
      joined[joined.length - 1] = { ...last, root: `${last.root} ${unitRoot(word.text)}`, measure: unit };
    } else if (last && unit === "time" && /^(?:an?|every|each|per)$/.test(last.text)) {
      const root = `${/^an?$/.test(last.text) ? "1" : "every"} ${unitRoot(word.text)}`;
      joined[joined.length - 1] = { text: word.text, root, is: "amount", measure: unit };
    } else if (last && word.measure === "count" && /^\d+$/.test(word.root) && NUMBERED.has(last.root)) {
      joined.push({ text: word.text, root: word.root, is: "name" });
    } else if (last && isBareNumber && word.measure === "date") {
      joined.splice(-1, 1, { ...last, measure: "date" }, word);
    } else {
      joined.push(last?.measure === "date" && word.measure === "count" ? { ...word, measure: "date" } : word);
    }
  }
  return joined;
}

/** "Rate-limited" is "rate limited", but "on-call" is not "on call" to a parser. */
function partsOf(piece: string): string[] {
  const parts = /^\p{L}\p{Ll}+(?:-\p{Ll}{2,})+$/u.test(piece) && !kindOf(piece) ? piece.split("-") : [piece];
  return parts.some((part) => CLASS_OF.has(part.toLowerCase())) ? [piece] : parts;
}

export function wordsOf(text: string): Word[] {
  const plain = PHRASES.reduce(
    (rewritten, [phrase, word]) => rewritten.replace(phrase, word),
    text.normalize("NFKC").trim(),
  );
  const words: Word[] = [];
  for (const piece of (plain.match(PIECE) ?? []).flatMap(partsOf)) {
    const last = words.at(-1);
    words.push(wordOf(piece, !last || last.is === "stop" || /^[-*•]$/.test(last.text)));
  }
  return withAmountsJoined(words);
}

export function isContent({ is }: Word): boolean {
  return is === "plain" || is === "name" || is === "amount";
}
