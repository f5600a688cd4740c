import type { Period } from "@/lib/core/kernel/text/dates";
import { mentionedPeriods } from "@/lib/core/kernel/text/mentioned-dates";
import { nearness } from "../text-index/date-terms";
import type { Signal } from "./candidate";

const WEIGHT = 1.8;
/** A memory that speaks of the day says more about it than one that was only written then. */
const EXACT = 1.15;
/** "Last year" holds the day asked about, and says little about it. */
const VAGUE = 0.3;
const VAGUE_FROM = 8;

function fit(mentioned: Period, asked: Period): number {
  if (mentioned.end <= asked.start || mentioned.start >= asked.end) return 0;
  return mentioned.end - mentioned.start >= VAGUE_FROM * (asked.end - asked.start) ? VAGUE : EXACT;
}

/** The memory says "last Friday", and that was in a period that the query names. It tops up the `date` share. */
export const mentionedDate: Signal = {
  name: "mentioned_date",
  prepare({ query, index, unit }) {
    if (index.dateWeight === 0) return undefined;
    return ({ text, time }) => {
      const periods = mentionedPeriods(text, time);
      if (periods.length === 0) return 0;
      const fits = periods.flatMap((mentioned) => query.periods.map((asked) => fit(mentioned, asked)));
      return (
        WEIGHT * (index.dateWeight / unit) * Math.max(0, Math.max(0, ...fits) - nearness(query.periods, time))
      );
    };
  },
};
