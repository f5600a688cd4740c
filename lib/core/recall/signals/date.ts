import { nearness } from "../text-index/date-terms";
import type { Signal } from "./candidate";

const WEIGHT = 2.1;
/** What a memory loses on the wrong side of "before March". It stays, since it may tell of that time. */
const PAST_LIMIT = -0.7;

/** The memory's time is in or near a period that the query names. */
export const date: Signal = {
  name: "date",
  prepare({ query, index, unit }) {
    if (index.dateWeight === 0) return undefined;
    const outside = index.datesAlone && query.periods.every(({ isLimit }) => isLimit) ? PAST_LIMIT : 0;
    return ({ time, score }) =>
      WEIGHT * (index.dateWeight / unit) * nearness(query.periods, time) || outside * score;
  },
};
