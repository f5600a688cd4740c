import { setTimeout as sleep } from "node:timers/promises";
import { and, desc, eq, sql } from "drizzle-orm";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { type BankJob, defineJob } from "@/lib/core/kernel/jobs/define";
import { enqueueFor } from "@/lib/core/kernel/jobs/enqueue";
import type { Embedder } from "@/lib/core/kernel/models/embedder";
import { ModelAbsent } from "@/lib/core/kernel/models/model-error";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { memoryColumns } from "@/lib/core/memory/rows/lookup";
import { memories } from "@/lib/db/schema/memories";
import { pendingEmbeddings } from "@/lib/db/schema/semantic";
import { lastSeen, markMissing } from "./current";
import { embeddedTexts } from "./embedded-texts";
import { type Embedded, storeVectors } from "./store-vectors";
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
const DOWNLOAD_RETRY_SECONDS = 2;

/** Newest first, so that a fresh write does not wait behind an import. */
async function nextBatch(cairn: Cairn, bankId: string, leftOut: string[]): Promise<Pending[]> {
  const { db } = cairn.database;
  const waiting = db
    .select({ id: pendingEmbeddings.memory_id })
    .from(pendingEmbeddings)
    .where(
      and(
        eq(pendingEmbeddings.bank_id, bankId),
        sql`${pendingEmbeddings.memory_id} <> all(${sql.param(leftOut)}::uuid[])`,
      ),
    )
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

async function embedBatch(embedder: Embedder, batch: Pending[], signal: AbortSignal): Promise<Embedded[]> {
  const vectors = await embedder.embedTexts(
    batch.flatMap(({ texts }) => texts),
    signal,
  );
  return batch.map(({ id, version, texts }) => ({ id, version, vectors: vectors.splice(0, texts.length) }));
}

async function storeBatch(
  cairn: Cairn,
  model: string,
  bankId: string,
  answered: Embedded[],
  signal: AbortSignal,
): Promise<void> {
  const dimensions = answered.at(-1)?.vectors.findLast((vector) => vector !== null)?.length;
  if (!dimensions) return;
  if ((await storeVectors(cairn, bankId, model, answered)) === 0)
    await sleep(BLOCKED_PAUSE_MS, undefined, { signal });
  await noticeDimensions(cairn, dimensions);
}

async function takeTurn(
  cairn: Cairn,
  embedder: Embedder,
  bankId: string,
  signal: AbortSignal,
): Promise<void> {
  const turnEnds = Date.now() + TURN_MS;
  const refused: string[] = [];
  let onlyRefusals = true;
  const index = async (): Promise<boolean> => {
    const { dimensions } = lastSeen(cairn);
    return (
      dimensions === undefined || indexIfLarge(cairn, { bankId, model: embedder.id, dimensions }, signal)
    );
  };

  // The model works on one batch while the last is stored.
  let answered: Embedded[] = [];
  async function storeAnswered(): Promise<void> {
    await storeBatch(cairn, embedder.id, bankId, answered, signal);
    // Building at the end is faster, but it would hold the embedded engine's one connection for too long.
    if (cairn.database.engine === "embedded") await index();
  }
  for (;;) {
    const batch = await nextBatch(cairn, bankId, [...refused, ...answered.map(({ id }) => id)]);
    if (batch.length + answered.length === 0) break;
    // The next turn starts with the refused ones again, so one that met nothing else goes on.
    if (Date.now() > turnEnds && !onlyRefusals) {
      await storeAnswered();
      return enqueueFor(cairn, embedBank, bankId, {});
    }
    const embedding = batch.length > 0 ? embedBatch(embedder, batch, signal) : Promise.resolve([]);
    // Its failure is thrown below, once the last batch is safe.
    embedding.catch(() => {});
    await storeAnswered();
    const embedded = await embedding;
    // A memory of which the model refused every passage stays waiting, and is tried again by `resumeEmbedding`.
    answered = embedded.filter(({ vectors }) => vectors.some(Boolean));
    refused.push(...embedded.filter((memory) => !answered.includes(memory)).map(({ id }) => id));
    onlyRefusals &&= answered.length === 0;
  }
  if (!(await index())) await enqueueFor(cairn, embedBank, bankId, {}, { delaySeconds: INDEX_RETRY_SECONDS });
}

export const embedBank: BankJob<Record<string, never>> = defineJob({
  name: "semantic.embed",
  label: "Embed memories",
  retries: 5,
  async run(cairn, { bankId, signal }): Promise<void> {
    const embedder = activeEmbedder(cairn);
    if (!embedder) return;
    const isLocal = cairn.settings.models.embeddings?.source.kind === "local";
    // While the model is on its way the job stays pending, but leaves its slot to other work.
    if (embedder.health.state === "downloading")
      return enqueueFor(cairn, embedBank, bankId, {}, { delaySeconds: DOWNLOAD_RETRY_SECONDS });
    // A model that cannot be had is no job's failure. The memories wait for `resumeEmbedding`.
    if (isLocal && embedder.health.state === "failed") return;
    await takeTurn(cairn, embedder, bankId, signal).catch((error) => {
      if (signal.aborted || !(error instanceof ModelAbsent)) throw error;
    });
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
