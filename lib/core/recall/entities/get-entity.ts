import { desc, eq, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/entities";
import { CairnError } from "@/lib/contract/errors";
import type { EntityDetail } from "@/lib/contract/schemas/entity";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { mentions } from "@/lib/db/schema/entities";
import { memories } from "@/lib/db/schema/memories";
import { foldName } from "./find-entities";
import { mentionCount, ofActiveMemory, summarizeEntities } from "./summarize";

const MAX_NEIGHBOURS = 12;
/** Neighbours come from the latest mentions, so that a name in every memory still opens quickly. */
const LATEST_MENTIONS = 5000;

function countByMonth(ctx: BankContext, entity: string): Promise<EntityDetail["months"]> {
  const month = sql<string>`to_char(${memories.memory_at} at time zone 'UTC', 'YYYY-MM')`;
  return ctx.db
    .select({ month, memories: mentionCount })
    .from(mentions)
    .innerJoin(memories, ofActiveMemory(ctx))
    .where(eq(mentions.entity, entity))
    .groupBy(month)
    .orderBy(month);
}

async function findNeighbours(
  ctx: BankContext,
  entity: string,
): Promise<Pick<EntityDetail, "neighbours" | "ties">> {
  const latest = ctx.db
    .select({ id: memories.id })
    .from(mentions)
    .innerJoin(memories, ofActiveMemory(ctx))
    .where(eq(mentions.entity, entity))
    .orderBy(desc(memories.memory_at), desc(memories.id))
    .limit(LATEST_MENTIONS);
  const found = await summarizeEntities(ctx, {
    where: sql`${mentions.memory_id} in ${latest} and ${mentions.entity} <> ${entity}`,
    limit: MAX_NEIGHBOURS,
  });

  const names = new Map(found.map(({ name }) => [foldName(name), name]));
  const among = sql.param([...names.keys()]);
  const pairs = await ctx.db.execute<{ one: string; other: string }>(sql`
    select distinct one.entity as one, other.entity as other
    from mentions one join mentions other using (bank_id, memory_id)
    where bank_id = ${ctx.bank.id} and memory_id in ${latest}
      and one.entity = any(${among}) and other.entity = any(${among}) and one.entity < other.entity
    order by 1, 2`);
  return {
    neighbours: found.map(({ name, kind, memories: shared }) => ({ name, kind, shared })),
    ties: pairs.rows.map(({ one, other }) => ({
      from: names.get(one) ?? one,
      to: names.get(other) ?? other,
    })),
  };
}

export const getEntity = implement(contract.getEntity, async (ctx, { name }) => {
  const entity = foldName(name);
  const [summary] = await summarizeEntities(ctx, { where: eq(mentions.entity, entity), limit: 1 });
  if (!summary) {
    throw new CairnError(
      "not_found",
      `No memory in this bank mentions ${JSON.stringify(name)}. List the entities to see which do.`,
    );
  }
  return { ...summary, months: await countByMonth(ctx, entity), ...(await findNeighbours(ctx, entity)) };
});
