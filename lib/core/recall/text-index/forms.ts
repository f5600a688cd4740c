import { sql } from "drizzle-orm";
import type { Context } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { eachTerm } from "@/lib/db/by-bank";
import type { Query } from "../search/query";
import { bestOfEachPassage } from "./entries";
import type { PostingList } from "./read-postings";

/** Letters with digits, or seven hexadecimal digits, as git shortens a hash. */
const STARTS_ID = /^(?:(?=.*\d)(?=.*[a-z])[a-z\d-]{6,}|[a-f\d]{7,})$/;
/** A shorter term is a word such as "python311", which "python3" does not stand for. */
const SHORTEST_ID = 12;
const HASH = /^[a-f\d]{8,}$/;
const SHORT_HASH_LENGTHS = [7, 8, 9, 10, 11, 12];
const MAX_IDS = 16;
const LISTS_PER_ID = 32;

/** For each of the query's terms, the terms of the index that would match it. */
export async function formsOf(ctx: Context, bankIds: string[], query: Query): Promise<Map<string, string[]>> {
  const terms = [...query.weights.keys()];
  const forms = new Map(terms.map((term) => [term, [term, ...(query.stems.get(term) ?? [])]]));
  const starts = terms.filter((term) => STARTS_ID.test(term)).slice(0, MAX_IDS);
  for (const { start, term } of await idsStarting(ctx, bankIds, starts)) forms.get(start)?.push(term);
  for (const hash of starts.filter((term) => HASH.test(term) && /[a-f]/.test(term))) {
    const lengths = SHORT_HASH_LENGTHS.filter((length) => length < hash.length);
    forms.get(hash)?.push(...lengths.map((length) => hash.slice(0, length)));
  }
  return forms;
}

async function idsStarting(
  ctx: Context,
  bankIds: string[],
  starts: string[],
): Promise<{ start: string; term: string }[]> {
  if (starts.length === 0) return [];
  // Terms sort by their bytes, and "{" follows "z".
  const query = sql`
    select distinct wanted.term as start, id.term from ${eachTerm(bankIds, starts)} wanted, lateral (
      select term from postings where bank_id = wanted.bank_id and term > wanted.term and term < wanted.term || '{'
      order by term limit ${sql.raw(String(LISTS_PER_ID))}) id
    where length(id.term) >= ${sql.raw(String(SHORTEST_ID))} order by id.term`;
  return runPrepared(ctx, query);
}

/** One list for each term and block, in which a passage counts once however many of the term's forms it holds. */
export function mergeForms(lists: PostingList[], forms: Map<string, string[]>): PostingList[] {
  const byForm = grouped(lists, ({ term }) => term);
  return [...forms].flatMap(([term, ofTerm]) => {
    const found = ofTerm.flatMap((form) => byForm.get(form) ?? []);
    return [...grouped(found, ({ bank, block }) => `${bank} ${block}`).values()].map(
      ([first, ...others]) => ({
        ...first,
        term,
        entries:
          others.length === 0
            ? first.entries
            : bestOfEachPassage([first, ...others].map(({ entries }) => entries)),
      }),
    );
  });
}

function grouped<T>(items: T[], keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
