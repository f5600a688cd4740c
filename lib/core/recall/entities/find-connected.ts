import { sql } from "drizzle-orm";
import type { Context } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { eachMemory } from "@/lib/db/by-bank";
import { AS_WRITTEN } from "@/lib/db/planner";

export interface Seed {
  bankId: string;
  id: string;
}

/** A memory one hop from a seed. */
export type Connection = {
  /** The seed's place in the list given. */
  seed: number;
  id: string;
  /** What the two share, or null for an explicit link. */
  entity: string | null;
  /** How many memories the seed reaches the same way. */
  among: number;
};

/** An entity in more memories than this, or a memory with more links, is a hub and singles nothing out. */
const MAX_FAN_OUT = 8;
const TOO_MANY = sql.raw(String(MAX_FAN_OUT + 1));

/** One hop over shared entities, links in either direction, and to a parent. The caller applies its filters. */
export async function findConnected(ctx: Context, seeds: readonly Seed[]): Promise<Connection[]> {
  const each = eachMemory(seeds);
  const rows = await runPrepared<{ seed: number; entity: string | null; ids: string[] }>(
    ctx,
    sql`
    select place::int - 1 as seed, own.entity, array(
      select memory_id from mentions
      where bank_id = seed.bank_id and entity = own.entity and memory_id <> seed.id limit ${TOO_MANY}) as ids
    from ${each} seed, lateral (
      select entity from mentions where bank_id = seed.bank_id and memory_id = seed.id ${AS_WRITTEN}) own
    union all
    select place::int - 1, null,
      array(select to_id from links where bank_id = seed.bank_id and from_id = seed.id limit ${TOO_MANY})
      || array(select from_id from links where bank_id = seed.bank_id and to_id = seed.id limit ${TOO_MANY})
      || array(select id from memories
        where bank_id = seed.bank_id and key = (select parent_key from memories where bank_id = seed.bank_id and id = seed.id))
    from ${each} seed`,
  );
  return rows
    .filter(({ ids }) => ids.length <= MAX_FAN_OUT)
    .flatMap(({ seed, entity, ids }) => ids.map((id) => ({ seed, id, entity, among: ids.length })));
}
