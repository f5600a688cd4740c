import pg from "pg";
import { type Cairn, resource } from "@/lib/core/kernel/context/cairn";
import { type Embedder, embedderOf } from "@/lib/core/kernel/models/embedder";
import { placeNewTable } from "@/lib/db/citus";
import { inTransaction } from "@/lib/db/pool";
import { statementsToReach } from "@/lib/db/rights";

interface VectorTable {
  exists: boolean;
  /** Why it could not be created. */
  problem: string | null;
}

// `main` keeps a vector in its row, where a scan reads it without a second lookup.
const CREATE_TABLE = `
  create table memory_vectors (
    bank_id uuid not null,
    memory_id uuid not null,
    passage smallint not null,
    version integer not null,
    model text not null,
    dimensions smallint not null,
    embedding vector not null,
    primary key (bank_id, memory_id, passage)
  );
  alter table memory_vectors alter embedding set storage main`;
const TIE_TO_MEMORIES =
  "alter table memory_vectors add foreign key (bank_id, memory_id) references memories (bank_id, id) on delete cascade";

const NO_PGVECTOR =
  "This Postgres has no pgvector, so semantic recall is off. Install pgvector, have the database's owner run CREATE EXTENSION vector, and restart Cairn. CAIRN_EMBEDDINGS=off keeps it off.";

export function vectorTableOf(cairn: Cairn): VectorTable {
  return resource(cairn, "semantic.table", () => ({ exists: false, problem: null }));
}

/** The embedder, if one is set up and its vectors have somewhere to go. */
export function activeEmbedder(cairn: Cairn): Embedder | undefined {
  return vectorTableOf(cairn).exists ? embedderOf(cairn) : undefined;
}

export async function hasVectorTable(client: Pick<pg.ClientBase, "query">): Promise<boolean> {
  const { rows } = await client.query<{ found: boolean }>(
    "select to_regclass('memory_vectors') is not null as found",
  );
  return rows[0]?.found === true;
}

/** The table is no part of the migrations, because they must also run on a Postgres without pgvector. */
export async function openVectorTable(cairn: Cairn): Promise<void> {
  const table = vectorTableOf(cairn);
  table.exists = await hasVectorTable(cairn.database.pool);
  if (table.exists || !cairn.settings.models.embeddings) return;
  try {
    await inTransaction(cairn.database.pool, async (client) => {
      await client.query("select pg_advisory_xact_lock(hashtext('cairn:vectors'))");
      await client.query("create extension if not exists vector");
      if (await hasVectorTable(client)) return;
      await client.query(CREATE_TABLE);
      await placeNewTable(client, "memory_vectors");
      await client.query(TIE_TO_MEMORIES);
    });
    table.exists = true;
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    const statements = await statementsToReach(cairn.database.pool, "vector");
    table.problem = statements
      ? `pgvector is off Cairn's search path, so semantic recall is off. Restart Cairn after the database's owner has run: ${statements}`
      : NO_PGVECTOR;
    cairn.log.warn({ code: error.code }, table.problem);
  }
}
