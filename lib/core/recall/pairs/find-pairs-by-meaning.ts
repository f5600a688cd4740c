import { sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { defineJob } from "@/lib/core/kernel/jobs/define";
import { enqueueFor } from "@/lib/core/kernel/jobs/enqueue";
import type { Scale } from "@/lib/core/kernel/models/scale";
import { Pacer } from "@/lib/core/kernel/pacer";
import { IN_FORCE } from "@/lib/core/memory/rows/live";
import { embedBank } from "../vectors/embed-bank";
import { findNearest, type Neighbour } from "../vectors/nearest";
import { MAX_INDEXED_DIMENSIONS, type Space } from "../vectors/space";
import { lacksIndex } from "../vectors/vector-index";
import { activeEmbedder } from "../vectors/vector-table";
import { type PairingJob, workThrough } from "./backlog";
import { canBeJudged, compare, factReader, type Judged, type Pair, worthKeeping } from "./compare";
import { isDuplicate, isFact } from "./facts";
import { loadFacts } from "./lookalikes";

const TABLE = "pending_pairs_by_meaning";
/** How many of the nearest each memory is judged against. */
const COMPARED = 8;
// These are on the scale of closeness, so they mean the same for every model.
const FLOOR = 0.2;
const STANDS_OUT = { from: 0.35, by: 0.05 };
/** Such a memory is the subject over again, and no rival to the next nearest. */
const COPY = 0.9;
const DOWNLOAD_RETRY_SECONDS = 2;

type Near = Judged & { closeness: number };

async function readVectors(ctx: BankContext, space: Space, ids: string[]): Promise<Map<string, string>> {
  const { rows } = await ctx.db.execute<{ id: string; vector: string }>(sql`
    select wanted.id, embedding::text as vector from unnest(${sql.param(ids)}::uuid[]) wanted(id), lateral (
      select * from memory_vectors where bank_id = ${space.bankId} and memory_id = wanted.id and passage = 0 limit 1) stored
    where model = ${space.model} and dimensions = ${space.dimensions}`);
  return new Map(rows.map(({ id, vector }) => [id, vector]));
}

/** `near` has the closest first. */
function judgeAmong(subject: Judged, near: Near[]): Pair[] {
  const [nearest, next] = near.filter(({ closeness }) => closeness < COPY);
  const needed = Math.max(STANDS_OUT.from, (next?.closeness ?? 0) + STANDS_OUT.by);
  const found = near.flatMap((other) => {
    const { closeness } = other;
    const pair = compare(subject, other, { closeness, standsOut: other === nearest && closeness >= needed });
    // Copies are chained by the search by words, and further links would only list them twice.
    const isKnown = pair && isDuplicate(pair.reason) && compare(subject, other)?.reason === pair.reason;
    return pair && !isKnown ? pair : [];
  });
  return worthKeeping(subject, found);
}

/** Each looks both ways, so it does not matter which of two memories got its vector first. */
async function pairsOf(
  ctx: BankContext,
  ids: string[],
  model: string,
  scale: Scale,
): Promise<Pair[] | undefined> {
  if (scale.dimensions === undefined) return [];
  const space = { bankId: ctx.bank.id, model, dimensions: scale.dimensions };
  // Without an index this would compare all with all. The job that builds the index starts this one again.
  if (await lacksIndex(ctx.cairn, space)) return space.dimensions > MAX_INDEXED_DIMENSIONS ? [] : undefined;
  const read = factReader();
  const subjects = (await loadFacts(ctx, ids)).map(read).filter(canBeJudged);
  const vectors = await readVectors(
    ctx,
    space,
    subjects.map(({ id }) => id),
  );

  const neighbours = new Map<Judged, Neighbour[]>();
  for (const subject of subjects) {
    const vector = vectors.get(subject.id);
    if (!vector) continue;
    const found = await findNearest(ctx, {
      space,
      vector: Float32Array.from(JSON.parse(vector) as number[]),
      eligible: sql`${IN_FORCE} and ${isFact(ctx.bank.id)}`,
      minSimilarity: scale.unrelated + FLOOR * (1 - scale.unrelated),
      limit: COMPARED + 1,
    });
    neighbours.set(
      subject,
      found.filter(({ id, passage }) => id !== subject.id && passage === 0),
    );
  }
  const wanted = new Set([...neighbours.values()].flat().map(({ id }) => id));
  const others = new Map((await loadFacts(ctx, [...wanted])).map((row) => [row.id, row]));

  const pairs: Pair[] = [];
  const pacer = new Pacer();
  for (const [subject, found] of neighbours) {
    if (pacer.isDue) await pacer.pause();
    const near = found.flatMap(({ id, similarity }) => {
      const other = others.get(id);
      return other ? { ...read(other), closeness: scale.closeness(similarity) } : [];
    });
    pairs.push(...judgeAmong(subject, near));
  }
  return pairs;
}

/** Compares each newly embedded memory with its nearest in meaning. It only adds to what the search by words finds. */
export const findPairsByMeaning: PairingJob = defineJob({
  name: "recall.pair_by_meaning",
  label: "Find conflicts by meaning",
  retries: 5,
  async run(cairn, attempt): Promise<void> {
    const embedder = activeEmbedder(cairn);
    // A model that cannot be had is no job's failure. The memories wait for it to return.
    if (!embedder || embedder.health.state === "failed") return;
    if (embedder.health.state === "downloading")
      return enqueueFor(
        cairn,
        findPairsByMeaning,
        attempt.bankId,
        {},
        { delaySeconds: DOWNLOAD_RETRY_SECONDS },
      );
    const scale = await embedder.scale(attempt.signal);
    const inSpace = (ctx: BankContext, ids: string[]): Promise<Pair[] | undefined> =>
      pairsOf(ctx, ids, embedder.id, scale);
    await workThrough(
      cairn,
      { job: findPairsByMeaning, table: TABLE, batchSize: 100, pairsOf: inSpace },
      attempt,
    );
  },
});

/** The embedding job, which starts the search before it ends, so that the bank's `pending_jobs` is never 0 in between. */
export const embedAndPair: PairingJob = {
  ...embedBank,
  async run(cairn, attempt): Promise<void> {
    await embedBank.run(cairn, attempt);
    const { rows } = await cairn.database.db.execute(
      sql`select from ${sql.raw(TABLE)} where bank_id = ${attempt.bankId} limit 1`,
    );
    if (rows.length > 0) await enqueueFor(cairn, findPairsByMeaning, attempt.bankId, {});
  },
};
