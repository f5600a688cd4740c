import { and, or, type SQL, sql } from "drizzle-orm";
import type { Tier } from "@/lib/contract/schemas/memory";
import type { Budget, WhyNotReason } from "@/lib/contract/schemas/recall";
import type { TagFilter } from "@/lib/contract/task-tags";
import type { OpenedBank } from "@/lib/core/kernel/access/bank-role";
import { NOT_WITHHELD, unexpiredAt } from "@/lib/core/memory/rows/live";
import { memories } from "@/lib/db/schema/memories";
import { tagCondition } from "./tag-condition";

export interface SearchedBank {
  bank: OpenedBank;
  tags?: TagFilter;
}

/** One ranking over banks that the caller has already been allowed to read. */
export interface Search {
  banks: SearchedBank[];
  query: string;
  budget: Budget;
  /** At least this many candidates are examined, whatever the budget. */
  limit: number;
  tier?: Tier;
  after?: string;
  before?: string;
  /** The caller must have checked the permission. */
  includeSensitive?: boolean;
  /** Any further condition on `memories`. */
  where?: SQL;
  /** What relative dates count from. Expiry always follows the server's clock. */
  now?: Date;
  timeZone?: string;
  signals?: Record<string, boolean>;
}

export interface Filter {
  reason: WhyNotReason;
  passes: SQL;
}

/** What keeps a memory out of any block, ranked or primer. */
export function stateFilters(
  search: Pick<Search, "includeSensitive">,
  bank: OpenedBank,
  now: Date,
): Filter[] {
  const filters: Filter[] = [
    { reason: "archived", passes: sql`not memories.is_archived` },
    { reason: "expired", passes: unexpiredAt(now) },
    { reason: "withheld", passes: NOT_WITHHELD },
  ];
  if (search.includeSensitive && bank.role !== "public") return filters;
  return [...filters, { reason: "sensitive", passes: sql`not memories.is_sensitive` }];
}

/** Every filter of a search in one bank, named so that "why not?" can tell which one a memory fails. */
export function filtersFor(search: Search, { bank, tags }: SearchedBank, now: Date): Filter[] {
  const filters = stateFilters(search, bank, now);
  filters.push({ reason: "primer", passes: sql`memories.kind <> 'primer'` });
  if (tags) filters.push({ reason: "tags", passes: tagCondition(tags) });
  if (search.tier) filters.push({ reason: "tier", passes: sql`memories.tier = ${search.tier}` });
  const utc = (time: string): string => new Date(time).toISOString();
  if (search.after) filters.push({ reason: "time", passes: sql`memories.memory_at >= ${utc(search.after)}` });
  if (search.before)
    filters.push({ reason: "time", passes: sql`memories.memory_at <= ${utc(search.before)}` });
  return filters;
}

/** The rows of `memories` that the search may return from one bank. */
export function eligibleIn(search: Search, searched: SearchedBank, now: Date): SQL {
  const filters = filtersFor(search, searched, now).map((filter) => filter.passes);
  return and(sql`${memories.bank_id} = ${searched.bank.id}`, ...filters, search.where) as SQL;
}

/** The rows of `memories` that the search may return. */
export function eligible(search: Search, now: Date): SQL {
  return or(...search.banks.map((searched) => eligibleIn(search, searched, now))) ?? sql`false`;
}
