import { sql } from "drizzle-orm";
import type { Output } from "@/lib/contract/declare";
import * as contract from "@/lib/contract/mem0";
import { ENTITY_TYPES } from "@/lib/contract/schemas/mem0";
import { implement } from "@/lib/core/kernel/request/implement";
import { memories } from "@/lib/db/schema/memories";
import { currentIn, findPlaces, type Place } from "./places";
import { labelColumn, runOf } from "./present";

type Entity = Output<typeof contract.listMem0Entities>["entities"][number];

export const listMem0Entities = implement(contract.listMem0Entities, async (ctx) => {
  const places = await findPlaces(ctx);
  const byId = new Map(places.map((place) => [place.id, place]));
  const groups = await ctx.db
    .select({
      bank_id: memories.bank_id,
      run_id: memories.run_id,
      agent: labelColumn("agent"),
      app: labelColumn("app"),
      count: sql<number>`count(*)::int`,
      first: sql`min(${memories.created_at})`.mapWith(memories.created_at),
      last: sql`max(${memories.updated_at})`.mapWith(memories.updated_at),
    })
    .from(memories)
    .where(currentIn(ctx, places))
    .groupBy(sql`1, 2, 3, 4`);

  const entities = new Map<string, Entity>();
  for (const { bank_id, run_id, agent, app, count, first, last } of groups) {
    const place = byId.get(bank_id) as Place;
    const names = { user: place.user, agent, app, run: runOf(place, run_id) };
    const [created_at, updated_at] = [first.toISOString(), last.toISOString()];
    for (const type of ENTITY_TYPES) {
      const name = names[type];
      if (name === null) continue;
      const id = `${type}:${name}`;
      const entity = entities.get(id) ?? { id, type, name, total_memories: 0, created_at, updated_at };
      entity.total_memories += count;
      if (created_at < entity.created_at) entity.created_at = created_at;
      if (updated_at > entity.updated_at) entity.updated_at = updated_at;
      entities.set(id, entity);
    }
  }
  return { entities: [...entities.values()].sort((a, b) => (a.id < b.id ? -1 : 1)) };
});
