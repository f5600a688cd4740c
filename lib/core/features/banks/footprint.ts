import { type SQL, sql } from "drizzle-orm";
import type { Footprint } from "@/lib/contract/schemas/user";
import type { BankContext } from "@/lib/core/kernel/context/context";

/** The ids of a bank and of its sessions' banks. */
export function familyOf(bankId: string): SQL {
  return sql`array(select id from banks where id = ${bankId} or parent_id = ${bankId})`;
}

/** Counts what deleting this user or session would take. */
export async function measureFootprint(ctx: BankContext): Promise<Footprint> {
  const count = (table: string): SQL =>
    sql`(select count(*)::int from ${sql.identifier(table)} where bank_id = any(family.ids))`;
  const { rows } = await ctx.db.execute<Footprint>(sql`
    select cardinality(family.ids) - ${ctx.bank.parent_id ? 0 : 1}::int as sessions,
      ${count("memories")} as memories,
      ${count("memory_versions")} as versions,
      ${count("threads")} as threads,
      ${count("messages")} as messages,
      ${count("proposals")} as proposals,
      ${count("trace_steps")} as trace_steps
    from (select ${familyOf(ctx.bank.id)} as ids) family`);
  return rows[0] as Footprint;
}
