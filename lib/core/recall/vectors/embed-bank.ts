import { setTimeout as sleep } from "node:timers/promises";
import { and, desc, eq, sql } from "drizzle-orm";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { type BankJob, defineJob } from "@/lib/core/kernel/jobs/define";
import { enqueueFor } from "@/lib/core/kernel/jobs/enqueue";
import type { Embedder } from "@/lib/core/kernel/models/embedder";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { memoryColumns } from "@/lib/core/memory/rows/lookup";
import { memories } from "@/lib/db/schema/memories";
import { pendingEmbeddings } from "@/lib/db/schema/semantic";
import { lastSeen, markMissing } from "./current";
import { embeddedTexts } from "./embedded-texts";
import { storeVectors } from "./store-vectors";
import { indexIfLarge } from "./vector-index";
import { activeEmbedder } from "./vector-table";

interface Pending {
  id: string;
  version: number;
  texts: string[];
}

const BATCH_PASSAGES = 128;
/** A long backlog goes back in the queue this often, so that other banks get their turn. */
const TURN_MS = 10_000;
const BLOCKED_PAUSE_MS = 500;
const INDEX_RETRY_SECONDS = 15;

/** Newest first, so that a fresh write does not wait behind an import. */
async function nextBatch(cairn: Cairn, bankId: string): Promise<Pending[]> {
  const { db } = cairn.database;
  const waiting = db
    .select({ id: pendingEmbeddings.memory_id })
    .from(pendingEmbeddings)
    .where(eq(pendingEmbeddings.bank_id, bankId))
    .orderBy(desc(pendingEmbeddings.memory_id))
    .limit(firstRows(BATCH_PASSAGES));
  const rows = await db
    .select(memoryColumns)
    .from(memories)
    .where(and(eq(memories.bank_id, bankId), sql`${memories.id} = any(array${waiting})`));

  const batch: Pending[] = [];
  let passages = 0;
  for (const memory of rows) {
    if (passages >= BATCH_PASSAGES) break;
    const texts = embeddedTexts(memory);
    batch.push({ id: memory.id, version: memory.version, texts });
    passages += texts.length;
  }
  return batch;
}

/** Gives the size of the vectors, unless the model refused every text. */
async function embedBatch(
  cairn: Cairn,
  embedder: Embedder,
  bankId: string,
  batch: Pending[],
  signal: AbortSignal,
): Promise<number | undefined> {
  const vectors = await embedder.embedTexts(
    batch.flatMap(({ texts }) => texts),
    signal,
  );
  const dimensions = vectors.findLast((vector) => vector !== null)?.length;
  const embedded = batch.map(({ id, version, texts }) => ({
    id,
    version,
    vectors: vectors.splice(0, texts.length),
  }));
  const stored = await storeVectors(cairn, bankId, embedder.id, embedded);
  if (stored === 0) await sleep(BLOCKED_PAUSE_MS, undefined, { signal });
  if (dimensions) await noticeDimensions(cairn, dimensions);
  return dimensions;
}

export const embedBank: BankJob<Record<string, never>> = defineJob({
  name: "semantic.embed",
  label: "Embed memories",
  retries: 5,
  async run(cairn, { bankId, signal }): Promise<void> {
    const embedder = activeEmbedder(cairn);
    if (!embedder) return;
    const turnEnds = Date.now() + TURN_MS;
    let { dimensions } = lastSeen(cairn);
    const index = async (): Promise<boolean> =>
      dimensions === undefined || indexIfLarge(cairn, { bankId, model: embedder.id, dimensions }, signal);

    for (
      let batch = await nextBatch(cairn, bankId);
      batch.length > 0;
      batch = await nextBatch(cairn, bankId)
    ) {
      if (Date.now() > turnEnds) return enqueueFor(cairn, embedBank, bankId, {});
      dimensions = (await embedBatch(cairn, embedder, bankId, batch, signal)) ?? dimensions;
      // Building at the end is faster, but it would hold the embedded engine's one connection for too long.
      if (cairn.database.engine === "embedded") await index();
    }
    if (!(await index()))
      await enqueueFor(cairn, embedBank, bankId, {}, { delaySeconds: INDEX_RETRY_SECONDS });
  },
});

/** Starts a job for each bank with memories that wait, as after a job has used up its tries. */
export async function resumePending(cairn: Cairn): Promise<void> {
  const { rows } = await cairn.database.db.execute<{ bank_id: string }>(
    sql`select distinct bank_id from pending_embeddings`,
  );
  for (const { bank_id } of rows) await enqueueFor(cairn, embedBank, bank_id, {});
}

export async function catchUp(cairn: Cairn): Promise<void> {
  const embedder = activeEmbedder(cairn);
  if (!embedder) return;
  await markMissing(cairn, embedder.id);
  await resumePending(cairn);
}

/** A service can swap its model and keep the name. A new size of vector gives that away. */
export async function noticeDimensions(cairn: Cairn, dimensions: number): Promise<void> {
  const state = lastSeen(cairn);
  if (state.dimensions === dimensions) return;
  state.dimensions = dimensions;
  await catchUp(cairn).catch((error) => {
    state.dimensions = undefined;
    throw error;
  });
}
