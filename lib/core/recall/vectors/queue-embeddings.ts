import { sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { enqueueAfterCommit } from "@/lib/core/kernel/jobs/after-commit";
import type { Change } from "@/lib/core/memory/rows/change";
import { embedBank } from "./embed-bank";
import { activeEmbedder, vectorTableOf } from "./vector-table";

/** Writes that come in a burst are embedded together. */
const DELAY_SECONDS = 0.05;

/** Marks new versions as waiting for a vector and drops the old ones. A permanent delete takes both by foreign key. */
export async function queueEmbeddings(ctx: BankContext, changes: Change[]): Promise<void> {
  if (!vectorTableOf(ctx.cairn).exists) return;
  const written = changes.flatMap(({ before, after }) =>
    after && after.version !== before?.version
      ? [{ id: after.id, version: after.version, isEdit: before !== null }]
      : [],
  );

  // A process with no model marks them too, for one that shares its database and has a model.
  if (written.length > 0) {
    await ctx.db.execute(sql`
      insert into pending_embeddings (bank_id, memory_id, version)
      select ${ctx.bank.id}, * from unnest(
        ${sql.param(written.map(({ id }) => id))}::uuid[], ${sql.param(written.map(({ version }) => version))}::int[])
      on conflict (bank_id, memory_id) do update set version = excluded.version`);
    if (activeEmbedder(ctx.cairn)) enqueueAfterCommit(ctx, embedBank, DELAY_SECONDS);
  }

  // After the upsert, which waits for a job that is storing the old version's vectors just now.
  const edited = written.filter(({ isEdit }) => isEdit).map(({ id }) => id);
  if (edited.length === 0) return;
  await ctx.db.execute(sql`
    delete from memory_vectors where bank_id = ${ctx.bank.id} and memory_id = any(${sql.param(edited)}::uuid[])`);
}
