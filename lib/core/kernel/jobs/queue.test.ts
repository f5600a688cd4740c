import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { freshBank } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { asJob } from "../request/scope";
import { defineJob, definePeriodicJob } from "./define";
import { enqueue, enqueueFor, enqueuePeriodic } from "./enqueue";
import { startWorker } from "./queue";
import { takeJob } from "./run-job";

let cairn;
beforeAll(async () => {
  cairn = await openTestCairn();
});
afterAll(() => cairn.close());

const jobThat = (run, retries = 0) => defineJob({ name: "test", label: "Test", retries, run });

test("a job exists only if its transaction commits, and identical waiting jobs merge", async () => {
  const { bank } = await freshBank({ cairn });
  const seen = [];
  const job = jobThat(async (_, { data }) => seen.push(data.n));
  for (const n of [1, 1, 2]) await asJob(cairn, "test", bank, (ctx) => enqueue(ctx, job, { n }));
  const rolledBack = asJob(cairn, "test", bank, async (ctx) => {
    await enqueue(ctx, job, { n: 3 });
    throw new Error("undone");
  });
  await expect(rolledBack).rejects.toThrow("undone");
  await drainJobs(cairn, [job]);
  expect(seen).toEqual([1, 2]);
});

test("a delayed job is not taken before its time", async () => {
  const { owner, bank } = await freshBank({ cairn });
  const job = jobThat(async () => {});
  await asJob(cairn, "test", bank, (ctx) => enqueue(ctx, job, {}, { delaySeconds: 600 }));
  expect(await takeJob(cairn)).toBeUndefined();
  expect((await owner.listJobs()).jobs).toMatchObject([{ state: "queued" }]);
  expect(await drainJobs(cairn, [job])).toEqual({ completed: 1, failed: 0 });
});

test("a failure is kept without the text of the query that failed, until it is discarded", async () => {
  const { owner, bank } = await freshBank({ cairn });
  const job = jobThat(() => cairn.database.db.execute(sql`select ${"private words"}::int`));
  await enqueueFor(cairn, job, bank, {});
  await drainJobs(cairn, [job]);
  const { jobs } = await owner.listJobs({ state: "failed" });
  expect(jobs).toMatchObject([{ error: "The database refused a query (SQLSTATE 22P02)." }]);
  expect(await owner.discardJobs({ ids: [jobs[0].id] })).toEqual({ discarded: 1 });
});

test("a deleted bank's job does not run, and a periodic job runs once in its interval", async () => {
  const { owner, bank } = await freshBank({ cairn });
  const [ofBank, periodic] = [vi.fn(), vi.fn()];
  const jobs = [
    jobThat(ofBank),
    definePeriodicJob({ name: "daily", label: "Daily", everySeconds: 86_400, run: periodic }),
  ];
  await enqueueFor(cairn, jobs[0], bank, {});
  await owner.deleteBank({ bank });
  for (let turn = 0; turn < 2; turn++) {
    await enqueuePeriodic(cairn, jobs[1]);
    await drainJobs(cairn, jobs);
  }
  expect([ofBank.mock.calls.length, periodic.mock.calls.length]).toEqual([0, 1]);
});

test("the worker never overlaps identical jobs, and runs one after the last request for it", async () => {
  const { owner, bank } = await freshBank({ cairn });
  const state = { requested: 0, served: 0, running: 0, mostAtOnce: 0 };
  const job = jobThat(async () => {
    state.served = state.requested;
    state.mostAtOnce = Math.max(state.mostAtOnce, ++state.running);
    await sleep(150);
    state.running--;
  });
  await startWorker(cairn, [job]);
  while (state.requested < 12) {
    state.requested++;
    await enqueueFor(cairn, job, bank, {});
    await sleep(30);
  }
  await expect.poll(async () => (await owner.getBank({ bank })).pending_jobs, { timeout: 10_000 }).toBe(0);
  expect(state).toMatchObject({ served: 12, mostAtOnce: 1 });
});
