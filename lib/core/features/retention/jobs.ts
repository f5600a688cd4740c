import type { Processor } from "@/lib/contract/schemas/retention";
import { type AnyJob, type BankJob, defineJob, definePeriodicJob } from "@/lib/core/kernel/jobs/define";
import { enqueueFor } from "@/lib/core/kernel/jobs/enqueue";
import { describeFailure } from "@/lib/core/kernel/jobs/failure";
import { asJob } from "@/lib/core/kernel/request/scope";
import { applyRules } from "./apply-rules";
import { banksWithWork, dueUnder } from "./due";
import { banksWithExpired, expireBatch } from "./expiry";
import { allRuleSets } from "./rules";
import { summarizeThreads } from "./summarizer";
import { inBatches, type Sweeping, SweepLog } from "./sweep-log";
import { limitTokens } from "./token-limit";

const EXPIRING_BANKS_AT_ONCE = 5_000;

/** A job that works on one bank in short steps, and leaves a line in its log whether or not it succeeds. */
function processorJob<Data = Record<string, never>>(
  processor: Processor,
  label: string,
  work: (sweep: Sweeping, data: Data) => Promise<void>,
): BankJob<Data> {
  const name = `retention.${processor}`;
  return defineJob<Data>({
    name,
    label,
    async run(cairn, { bankId, data, signal }) {
      const log = new SweepLog(processor);
      const step: Sweeping["step"] = (action) => {
        signal.throwIfAborted();
        return asJob(cairn, name, bankId, action);
      };
      try {
        await work({ cairn, log, signal, step }, data);
        await step((ctx) => log.add(ctx));
      } catch (error) {
        await step((ctx) => log.add(ctx, {}, { error: describeFailure(error) }));
        throw error;
      }
    },
  });
}

export const rulesJob = processorJob("rules", "Apply retention rules", applyRules);
export const expiryJob = processorJob("expiry", "Delete expired memories", (sweep) =>
  inBatches(sweep, (ctx) => expireBatch(ctx, sweep.log)),
);
export const summarizerJob = processorJob("summarizer", "Summarize threads", (sweep) =>
  summarizeThreads(sweep),
);
export const tokenLimitJob = processorJob<{ max_tokens: number }>(
  "token_limit",
  "Limit threads' tokens",
  (sweep, data) => limitTokens(sweep, data.max_tokens),
);

export const expirySweep = definePeriodicJob({
  name: "retention.find_expired",
  label: "Look for expired memories",
  everySeconds: 60,
  async run(cairn) {
    for (const bankId of await banksWithExpired(
      cairn.database.db,
      cairn.clock(),
      undefined,
      EXPIRING_BANKS_AT_ONCE,
    )) {
      await enqueueFor(cairn, expiryJob, bankId, {});
    }
  },
});

/** Queues work only for the banks that have some, so ten thousand idle users cost a few queries. */
export const rulesSweep = definePeriodicJob({
  name: "retention.find_due",
  label: "Look for what retention rules cover",
  everySeconds: 3_600,
  async run(cairn, { signal }) {
    const { db } = cairn.database;
    for (const { rules, bankIds } of await allRuleSets(db)) {
      signal.throwIfAborted();
      for (const bankId of await banksWithWork(db, dueUnder(rules, bankIds, cairn.clock()))) {
        await enqueueFor(cairn, rulesJob, bankId, {});
      }
    }
  },
});

export const jobs: AnyJob[] = [rulesJob, expiryJob, summarizerJob, tokenLimitJob, expirySweep, rulesSweep];
