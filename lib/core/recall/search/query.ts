import { CairnError } from "@/lib/contract/errors";
import type { Limits } from "@/lib/core/kernel/settings/settings";
import { type Period, periodsIn } from "@/lib/core/kernel/text/dates";
import { type QueryTerms, queryTerms } from "@/lib/core/kernel/text/query-terms";

export interface Query extends QueryTerms {
  text: string;
  periods: Period[];
}

export function checkQuery(text: string, { queryBytes }: Limits): void {
  const bytes = Buffer.byteLength(text);
  if (bytes <= queryBytes) return;
  throw new CairnError("too_large", `query is ${bytes} bytes, and the limit is ${queryBytes}. Shorten it.`);
}

export function readQuery(text: string, now: Date, timeZone?: string): Query {
  return { text, ...queryTerms(text), periods: periodsIn(text, now, timeZone) };
}
