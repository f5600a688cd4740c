import type { Period } from "@/lib/core/kernel/text/dates";
import { mentionedPeriods } from "@/lib/core/kernel/text/mentioned-dates";

const DAY = 86_400_000;
/** Things are mostly written down in the days after they happen, so nearness fades more slowly in that direction. */
const FADE_DAYS = { before: 1, after: 5 };
const LONGEST_BY_DAY = 8 * DAY;
const MAX_MONTHS = 60;

// No word starts with "@", so these cannot collide with text.
const dayTerm = (time: number): string => `@${new Date(time).toISOString().slice(0, 10)}`;
const monthTerm = (time: number): string => dayTerm(time).slice(0, -3);

export function dateTermsOf(memoryAt: Date): string[] {
  return [dayTerm(memoryAt.getTime()), monthTerm(memoryAt.getTime())];
}

/** The last day of each period that a passage speaks of, and its month. A query reaches some days past its own. */
export function mentionedDateTerms(text: string, memoryAt: Date): string[] {
  return mentionedPeriods(text, memoryAt.getTime()).flatMap(({ end }) => dateTermsOf(new Date(end - 1)));
}

/** 1 inside any of the periods, fading to 0 outside. */
export function nearness(periods: readonly Period[], time: number): number {
  let best = 0;
  for (const { start, end, isLimit } of periods) {
    if (time >= start && time < end) return 1;
    if (isLimit) continue;
    const days =
      time < start ? (start - time) / DAY / FADE_DAYS.before : (time - end) / DAY / FADE_DAYS.after;
    best = Math.max(best, 0.8 * Math.exp(-days));
  }
  return best < 0.1 ? 0 : best;
}

/** The index terms that cover the periods, each weighted by its nearness. */
export function termsForPeriods(periods: readonly Period[]): Map<string, number> {
  const terms = new Map<string, number>();
  for (const { start, end, isLimit } of periods) {
    if (end - start <= LONGEST_BY_DAY) {
      for (
        let day = Math.floor(start / DAY) * DAY;
        day < end + (isLimit ? 0 : FADE_DAYS.after * DAY);
        day += DAY
      ) {
        terms.set(dayTerm(day), nearness(periods, Math.max(day, start)));
      }
      continue;
    }
    // A day's margin keeps a time zone's offset from drawing in a whole extra month.
    const last = end - DAY;
    for (let time = Math.max(start + DAY, last - MAX_MONTHS * 31 * DAY); time < last; time += 28 * DAY) {
      terms.set(monthTerm(time), 1);
    }
    terms.set(monthTerm(last), 1);
  }
  return terms;
}
