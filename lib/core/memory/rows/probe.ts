import { type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { listOf, probed } from "@/lib/db/planner";
import { memories } from "@/lib/db/schema/memories";

/** The ids, of these, whose rows could be locked at once. A row that a writer holds is left out. */
export function lockIfFree(bankId: string, ids: readonly string[]): SQL {
  return sql`array(select free.id from unnest(${listOf("uuid", ids)}) given(id), lateral (
    select id from memories where bank_id = ${bankId} and id = given.id for no key update skip locked) free)`;
}

/** Selects this bank's memories with these keys or ids, by one index probe each. */
export function probe(ctx: BankContext, column: "key" | "id", values: readonly string[]): SQL {
  const isNamed = probed(memories[column], column === "id" ? "uuid" : "text", values);
  return sql`${memories.bank_id} = ${ctx.bank.id} and ${isNamed}`;
}
