import { nearness } from "../text-index/date-terms";
import type { Signal } from "./candidate";

/** The memory's time is in or near a period that the query names. */
export const date: Signal = {
  name: "date",
  prepare({ query, index, unit }) {
    if (index.dateWeight === 0) return undefined;
    return ({ time }) => (index.dateWeight / unit) * nearness(query.periods, time);
  },
};
