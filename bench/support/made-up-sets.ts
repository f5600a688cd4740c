import type { Conversation } from "@/lib/cli/eval/locomo";
import { pick, seeded, word } from "./text";

// LoCoMo has almost no chains of entities and no restated facts, so these generated sets test those two signals.
const CASES = 100;

function nameOf(number: number): string {
  return word(5000 + number).replace(/^./, (letter) => letter.toUpperCase());
}

/** The answer shares no word with the question, only a company with the memory that does. */
export function twoHops(): Conversation {
  const cases = Array.from({ length: CASES }, (_, index) =>
    [0, 1, 2].map((part) => nameOf(3 * index + part)),
  );
  return {
    bank: "two-hops",
    memories: cases.flatMap(([person, company, city], index) => [
      { key: `j${index}`, value: `${person} has a job at ${company}.` },
      { key: `o${index}`, value: `${company} has its offices in ${city}.` },
    ]),
    checks: cases.map(([person], index) => ({
      query: `Which town does ${person} commute to?`,
      expected: [`j${index}`, `o${index}`],
    })),
  };
}

/** Each fact is stated twice, in wordings and an order of writing chosen at random. The later one is the answer. */
export function restatements(): Conversation {
  const random = seeded(7);
  const wordings = [
    "X lives in Y.",
    "X now lives in Y.",
    "These days X lives in central Y.",
    "X is living in Y with family.",
  ];
  const cases = Array.from({ length: CASES }, (_, index) =>
    [0, 1, 2].map((part) => nameOf(3 * index + part)),
  );
  const state = (person = "", city = ""): string =>
    pick(random, wordings).replace(/X|Y/g, (slot) => (slot === "X" ? person : city));
  return {
    bank: "restatements",
    memories: cases.flatMap(([person, from, to], index) => {
      const pair = [
        { key: `o${index}`, value: state(person, from), memory_at: "2024-01-01T00:00:00Z" },
        { key: `n${index}`, value: state(person, to), memory_at: "2025-01-01T00:00:00Z" },
      ];
      return random() < 0.5 ? pair : pair.reverse();
    }),
    checks: cases.map(([person], index) => ({
      query: `Where does ${person} live?`,
      expected: [`n${index}`],
    })),
  };
}
