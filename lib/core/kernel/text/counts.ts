const ONES =
  `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const ROUGH: Record<string, number> = { couple: 2, few: 3, several: 5, dozen: 12, hundred: 100 };

/** A count in words, such as "six", "forty-five" or "a couple of". */
export const COUNT_IN_WORDS = `(?:${TENS.join("|")})(?:[ -](?:${ONES.slice(0, 9).join("|")}))?|${ONES.join("|")}|(?:a )?(?:${Object.keys(ROUGH).join("|")})(?: of)?`;

const COUNTED_TIME = new RegExp(
  String.raw`\b(?:${COUNT_IN_WORDS})(?= (?:hour|day|week|month|year)s?\b)`,
  "gi",
);

const FORTNIGHT = /\b(?:a )?fortnight\b/gi;

function numberFor(word: string): number {
  return ROUGH[word] ?? (TENS.includes(word) ? 10 * (TENS.indexOf(word) + 2) : ONES.indexOf(word) + 1);
}

/** The counts of time that a text writes in words. */
export function countsIn(text: string): string[] {
  return [...(text.match(COUNTED_TIME) ?? []), ...(text.match(FORTNIGHT) ?? [])];
}

/** Writes "six weeks" as "6 weeks". The date parser knows only some counts in words. */
export function withCountsAsDigits(text: string): string {
  return text.replace(FORTNIGHT, "2 weeks").replace(COUNTED_TIME, (count) =>
    String(
      count
        .toLowerCase()
        .split(/[ -]/)
        .reduce((sum, word) => sum + numberFor(word), 0),
    ),
  );
}
