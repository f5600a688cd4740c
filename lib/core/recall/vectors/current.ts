import { type SQL, sql } from "drizzle-orm";
import { type Cairn, resource } from "@/lib/core/kernel/context/cairn";

/** The size of the vectors that the model last gave this process. */
export function lastSeen(cairn: Cairn): { dimensions?: number } {
  return resource(cairn, "semantic.dimensions", () => ({}));
}

/** True of a row of `memories` whose present version has a vector from the present model. */
export function hasCurrentVector(
  model: string,
  dimensions: number | undefined,
  bankId: SQL | string = sql`memories.bank_id`,
): SQL {
  return sql`exists (
    select from memory_vectors vectors
    where vectors.bank_id = ${bankId} and vectors.memory_id = memories.id and vectors.version = memories.version
      and vectors.model = ${model} ${dimensions === undefined ? sql`` : sql`and vectors.dimensions = ${dimensions}`})`;
}

/** Marks every memory that lacks a current vector: those written with embeddings off, or under another model. */
export async function markMissing(cairn: Cairn, model: string): Promise<void> {
  const { db } = cairn.database;
  const isMissing = (
    bankId: SQL | string,
  ): SQL => sql`not ${hasCurrentVector(model, lastSeen(cairn).dimensions, bankId)}
    and not exists (select from pending_embeddings pending where pending.bank_id = ${bankId} and pending.memory_id = memories.id)`;
  const { rows } = await db.execute<{ bank_id: string }>(
    sql`select distinct bank_id from memories where ${isMissing(sql`memories.bank_id`)}`,
  );
  for (const { bank_id } of rows) {
    await db.execute(sql`
      with missing as materialized (
        select id, version from memories where bank_id = ${bank_id} and ${isMissing(bank_id)} for key share skip locked)
      insert into pending_embeddings (bank_id, memory_id, version) select ${bank_id}, id, version from missing
      on conflict do nothing`);
  }
}
