import { sql } from "drizzle-orm";
import { links } from "@/lib/db/schema/memories";
import type { BankContext } from "../runner/context";

export type NewLink = Omit<typeof links.$inferInsert, "bank_id">;

/** Links memories of this bank. A link that is already there is left as it is. */
export async function addLinks(ctx: BankContext, added: NewLink[]): Promise<void> {
  if (added.length === 0) return;
  // An import that adds only links records no event, and must still change the bank's stamp.
  await ctx.db.execute(sql`
    with stamped as (update banks set changed_at = changed_at where id = ${ctx.bank.id})
    insert into ${links} (bank_id, from_id, type, to_id)
    select ${ctx.bank.id}, from_id, type, to_id from jsonb_populate_recordset(null::links, ${JSON.stringify(added)})
    on conflict do nothing`);
}
