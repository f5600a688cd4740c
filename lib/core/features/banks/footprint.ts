import { eq, type SQL, sql } from "drizzle-orm";
import type { Footprint } from "@/lib/contract/schemas/user";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { anyOf } from "@/lib/db/by-bank";
import { banks } from "@/lib/db/schema/banks";

/** The ids of a bank and of its sessions' banks. */
export async function familyOf({ db, bank }: BankContext): Promise<string[]> {
  const sessions = await db.select({ id: banks.id }).from(banks).where(eq(banks.parent_id, bank.id));
  return [bank.id, ...sessions.map(({ id }) => id)];
}

/** Counts what deleting this user or session would take. */
export async function measureFootprint(ctx: BankContext): Promise<Footprint> {
  const family = await familyOf(ctx);
  const count = (table: string): SQL =>
    sql`(select count(*)::int from ${sql.identifier(table)} where ${anyOf(sql`bank_id`, family)})`;
  const { rows } = await ctx.db.execute<Footprint>(sql`
    select ${family.length - (ctx.bank.parent_id ? 0 : 1)}::int as sessions,
      ${count("memories")} as memories,
      ${count("memory_versions")} as versions,
      ${count("threads")} as threads,
      ${count("messages")} as messages,
      ${count("proposals")} as proposals,
      ${count("trace_steps")} as trace_steps`);
  return rows[0] as Footprint;
}
