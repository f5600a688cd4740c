import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { inTransaction } from "@/lib/db/pool";
import { markEmbedded } from "./mark-embedded";
import { vectorLiteral } from "./space";

export interface Embedded {
  id: string;
  version: number;
  /** One for each passage. Null where the model refused it. */
  vectors: (Float32Array | null)[];
}

// The version fences out a memory that was edited meanwhile. Rows that a writer holds are skipped, so
// the two can never deadlock.
const CLAIM = `
  delete from pending_embeddings where bank_id = $1 and memory_id = any(array(
    select claimed.memory_id from unnest($2::uuid[], $3::int[]) as done (id, version), lateral (
      select pending.memory_id
      from pending_embeddings pending join memories on memories.bank_id = $1 and memories.id = done.id
      where pending.bank_id = $1 and pending.memory_id = done.id and memories.version = done.version
        and pending.version <= done.version
      for update of pending skip locked for key share of memories skip locked) claimed))
  returning memory_id`;

const INSERT = `
  insert into memory_vectors (bank_id, model, memory_id, passage, version, dimensions, embedding)
  select $1, $2, id, passage, version, dimensions, embedding::vector
  from json_to_recordset($3) as (id uuid, passage int, version int, dimensions int, embedding text)`;

/** Replaces the vectors of those memories that are still at the embedded version, and says how many those were. */
export function storeVectors(
  cairn: Cairn,
  bankId: string,
  model: string,
  embedded: Embedded[],
): Promise<number> {
  const rows = embedded.flatMap(({ id, version, vectors }) =>
    vectors.flatMap((vector, passage) =>
      vector ? [{ id, passage, version, dimensions: vector.length, embedding: vectorLiteral(vector) }] : [],
    ),
  );
  return inTransaction(cairn.database.pool, async (client) => {
    const claim = await client.query<{ memory_id: string }>(CLAIM, [
      bankId,
      embedded.map(({ id }) => id),
      embedded.map(({ version }) => version),
    ]);
    const claimed = new Set(claim.rows.map((row) => row.memory_id));
    await client.query("delete from memory_vectors where bank_id = $1 and memory_id = any($2)", [
      bankId,
      [...claimed],
    ]);
    await client.query(INSERT, [bankId, model, JSON.stringify(rows.filter(({ id }) => claimed.has(id)))]);
    await markEmbedded(client, bankId, [...claimed]);
    return claimed.size;
  });
}
