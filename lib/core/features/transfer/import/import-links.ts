import { and, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { addLinks, type NewLink } from "@/lib/core/memory/links/links";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { probe } from "@/lib/core/memory/rows/probe";
import { AS_WRITTEN } from "@/lib/db/planner";
import { links, memories } from "@/lib/db/schema/memories";
import type { StagedLink } from "./records";
import type { Tally } from "./tally";

/** Links go in after every memory, since a file may name their ends in any order. */
export async function importLinks(ctx: BankContext, batch: StagedLink[], tally: Tally): Promise<void> {
  const keys = batch.flatMap(({ link }) => [link.from, link.to]);
  const ends = await ctx.db
    .select({ key: memories.key, id: memories.id })
    .from(memories)
    .where(and(probe(ctx, "key", keys), readableBy(ctx)));
  const idOf = new Map(ends.map(({ key, id }) => [key, id]));

  const wanted = new Map<string, NewLink>();
  for (const { link, place } of batch) {
    const [from_id, to_id] = [idOf.get(link.from), idOf.get(link.to)];
    if (from_id && to_id)
      wanted.set(nameOf({ from_id, type: link.type, to_id }), { from_id, type: link.type, to_id });
    else
      tally.reading.skip("A link to a memory that is in neither the file nor the bank was skipped.", place);
  }
  for (const link of await knownLinks(ctx, [...wanted.values()])) wanted.delete(nameOf(link));
  await addLinks(ctx, [...wanted.values()]);
  tally.counts.links += wanted.size;
}

async function knownLinks(ctx: BankContext, wanted: NewLink[]): Promise<NewLink[]> {
  const { rows } = await ctx.db.execute<NewLink>(sql`
    select found.* from jsonb_populate_recordset(null::links, ${JSON.stringify(wanted)}) as wanted cross join lateral (
      select from_id, type, to_id from ${links}
      where bank_id = ${ctx.bank.id} and from_id = wanted.from_id and type = wanted.type and to_id = wanted.to_id ${AS_WRITTEN}
    ) as found`);
  return rows;
}

function nameOf({ from_id, type, to_id }: NewLink): string {
  return `${from_id} ${to_id} ${type}`;
}
