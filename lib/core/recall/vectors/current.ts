import { type SQL, sql } from "drizzle-orm";
import { type Cairn, resource } from "@/lib/core/kernel/context/cairn";

/** The size of the vectors that the model last gave this process. */
export function lastSeen(cairn: Cairn): { dimensions?: number } {
  return resource(cairn, "semantic.dimensions", () => ({}));
}

/** True of a row of `memories` whose present version has a vector from the present model. */
export function hasCurrentVector(model: string, dimensions: number | undefined): SQL {
  return sql`exists (
    select from memory_vectors vectors
    where vectors.bank_id = memories.bank_id and vectors.memory_id = memories.id and vectors.version = memories.version
      and vectors.model = ${model} ${dimensions === undefined ? sql`` : sql`and vectors.dimensions = ${dimensions}`})`;
}

/** Marks every memory that lacks a current vector: those written with embeddings off, or under another model. */
export async function markMissing(cairn: Cairn, model: string): Promise<void> {
  await cairn.database.db.execute(sql`
    insert into pending_embeddings (bank_id, memory_id, version)
    select bank_id, id, version from memories
    where not ${hasCurrentVector(model, lastSeen(cairn).dimensions)}
      and not exists (
        select from pending_embeddings pending
        where pending.bank_id = memories.bank_id and pending.memory_id = memories.id)
    for key share of memories skip locked
    on conflict do nothing`);
}
