import { type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { PartChange } from "@/lib/db/schema/events";
import { links } from "@/lib/db/schema/memories";

export type NewLink = Omit<typeof links.$inferInsert, "bank_id">;

export const LINKED = "linked";

/** A link's name in events. The type goes last, as it may hold spaces. */
export function linkId({ from_id, type, to_id }: NewLink): string {
  return `${from_id} ${to_id} ${type}`;
}

export function linkOf(id: string): NewLink {
  const [from_id = "", to_id = "", ...type] = id.split(" ");
  return { from_id, to_id, type: type.join(" ") };
}

/** A table `listed` of these links. */
export function listedLinks(listed: NewLink[]): SQL {
  return sql`jsonb_populate_recordset(null::links, ${JSON.stringify(listed)}) as listed`;
}

function record(ctx: BankContext, kind: "link.add" | "link.remove", changed: NewLink[]): void {
  if (changed.length === 0) return;
  const [before, after] = kind === "link.add" ? [null, LINKED] : [LINKED, null];
  const parts = changed.map((link): PartChange => ({ kind: "link", id: linkId(link), before, after }));
  ctx.record({ kind, detail: { parts } });
}

/** Links memories of this bank. A link that is already there is left as it is. */
export async function addLinks(ctx: BankContext, added: NewLink[]): Promise<void> {
  if (added.length === 0) return;
  const { rows } = await ctx.db.execute<NewLink>(sql`
    insert into ${links} (bank_id, from_id, type, to_id)
    select ${ctx.bank.id}, from_id, type, to_id from ${listedLinks(added)}
    on conflict do nothing returning from_id, type, to_id`);
  record(ctx, "link.add", rows);
}

export async function removeLinks(ctx: BankContext, removed: NewLink[]): Promise<void> {
  if (removed.length === 0) return;
  const { rows } = await ctx.db.execute<NewLink>(sql`
    delete from ${links} using ${listedLinks(removed)}
    where links.bank_id = ${ctx.bank.id}
      and (links.from_id, links.type, links.to_id) = (listed.from_id, listed.type, listed.to_id)
    returning links.from_id, links.type, links.to_id`);
  record(ctx, "link.remove", rows);
}
