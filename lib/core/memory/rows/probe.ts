import { type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { lookedUp } from "@/lib/db/planner";
import { memories } from "@/lib/db/schema/memories";

/**
 * Selects this bank's memories with these keys or ids, by one index probe each. Given `key = any(...)`, the planner
 * scans the whole of a bank that its statistics do not know yet. Add no `bank_id` test beside this, or it will again.
 * It is for reading: an update or delete would skip a row that another transaction had just touched.
 */
export function probe(ctx: BankContext, column: "key" | "id", values: readonly string[]): SQL {
  if (values.length === 1)
    return sql`${memories.bank_id} = ${ctx.bank.id} and ${memories[column]} = ${values[0]}`;
  const list = sql`${sql.param(values)}::${sql.raw(column === "id" ? "uuid" : "text")}[]`;
  return lookedUp(
    "memories",
    sql`unnest(${list}) wanted (name)`,
    sql`bank_id = ${ctx.bank.id} and ${sql.identifier(column)} = wanted.name`,
  );
}
