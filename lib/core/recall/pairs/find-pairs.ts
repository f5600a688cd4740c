import { sql } from "drizzle-orm";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { defineJob, definePeriodicJob } from "@/lib/core/kernel/jobs/define";
import { Pacer } from "@/lib/core/kernel/pacer";
import { IS_OUTDATED } from "@/lib/db/schema/recall";
import { activeEmbedder } from "../vectors/vector-table";
import { type PairingJob, resume, workThrough } from "./backlog";
import { canBeJudged, compare, factReader, type Pair, worthKeeping } from "./compare";
import { findPairsByMeaning } from "./find-pairs-by-meaning";
import { findLookalikes, loadFacts } from "./lookalikes";

/** How many other texts each memory is judged against. */
const COMPARED = 12;

/** While the index is being rebuilt, its ordinals do not tell which memory came first. */
async function isBeingReindexed(ctx: BankContext): Promise<boolean> {
  const { rows } = await ctx.db.execute(
    sql`select from passages where bank_id = ${ctx.bank.id} and ${IS_OUTDATED} order by ordinal limit 1`,
  );
  return rows.length > 0;
}

async function pairsOf(ctx: BankContext, ids: string[]): Promise<Pair[]> {
  const pacer = new Pacer();
  const read = factReader();
  const isReordered = await isBeingReindexed(ctx);
  const probes = [];
  for (const subject of await loadFacts(ctx, ids)) {
    if (pacer.isDue) await pacer.pause();
    // A new memory looks back, and whatever comes later will look at it. An edited one must look both ways.
    const before = subject.version === 1 && !isReordered ? subject.ordinal : Number.POSITIVE_INFINITY;
    const probe = { ...read(subject), terms: subject.terms.trim().split(" "), before };
    if (canBeJudged(probe)) probes.push(probe);
  }
  const lookalikes = probes.length > 0 ? await findLookalikes(ctx, probes, COMPARED, sql`true`) : [];

  const pairs: Pair[] = [];
  for (const [place, subject] of probes.entries()) {
    if (pacer.isDue) await pacer.pause();
    const others = (lookalikes[place] ?? []).filter(({ id }) => id !== subject.id);
    const found = others.flatMap((other) => compare(subject, read(other)) ?? []);
    pairs.push(...worthKeeping(subject, found));
  }
  return pairs;
}

/** Compares each new memory with those that share the most words with it. It needs no model. */
export const findPairs: PairingJob = defineJob({
  name: "recall.pair",
  label: "Find conflicts",
  retries: 5,
  run: (cairn, attempt): Promise<void> =>
    workThrough(cairn, { job: findPairs, table: "pending_pairs", batchSize: 400, pairsOf }, attempt),
});

/** Takes up what waits after an upgrade, or after a job has used up its tries. */
export async function resumePairing(cairn: Cairn): Promise<void> {
  await resume(cairn, findPairs, "pending_pairs");
  if (activeEmbedder(cairn)) await resume(cairn, findPairsByMeaning, "pending_pairs_by_meaning");
}

export const resumePairingJob = definePeriodicJob({
  name: "recall.resume_pairing",
  label: "Resume finding conflicts",
  everySeconds: 600,
  run: resumePairing,
});
