import { v7 as uuidv7 } from "uuid";
import type { Processor, Sweep, SweepCounts } from "@/lib/contract/schemas/retention";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { sweeps } from "@/lib/db/schema/retention";

type Details = Partial<Pick<Sweep, "method" | "model" | "error">>;

/** One sweep's line in the log. Each batch adds to it in its own transaction, so it is true even if the sweep is killed. */
export class SweepLog {
  private readonly id = uuidv7();
  private readonly counts: SweepCounts = {};

  constructor(private readonly processor: Processor) {}

  async add(ctx: BankContext, added: SweepCounts = {}, details: Details = {}): Promise<void> {
    for (const [name, count] of Object.entries(added) as [keyof SweepCounts, number][]) {
      if (count > 0) this.counts[name] = (this.counts[name] ?? 0) + count;
    }
    const state = { counts: this.counts, ...details };
    await ctx.db
      .insert(sweeps)
      .values({ bank_id: ctx.bank.id, id: this.id, at: ctx.now, processor: this.processor, ...state })
      .onConflictDoUpdate({ target: [sweeps.bank_id, sweeps.id], set: state });
  }
}

/** What a processor needs to work on one bank. */
export interface Sweeping {
  cairn: Cairn;
  log: SweepLog;
  signal: AbortSignal;
  /** Does some work in a transaction of its own, under the bank's lock. Gives undefined if the bank is gone. */
  step<T>(work: (ctx: BankContext) => Promise<T>): Promise<T | undefined>;
}

/** How much one step takes on, so that no writer waits long for the bank's lock. */
export const BATCH = 500;

/** Repeats a step for as long as it finds a full batch. */
export async function inBatches(
  sweep: Sweeping,
  work: (ctx: BankContext) => Promise<number>,
  size = BATCH,
): Promise<void> {
  while (((await sweep.step(work)) ?? 0) >= size);
}
