import { afterAll, beforeAll, expect, test } from "vitest";
import { JOBS } from "@/lib/core/assemble/jobs";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { freshBank } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { hasPgvector } from "@/lib/testing/topic-model";
import { findPairs } from "./find-pairs";

const mock = await startMockModels();
const it = test.runIf(await hasPgvector());
let cairn: Cairn;

const VECTORS: [RegExp, number[]][] = [
  [/Quillex/, [1, 0, 0, 0]],
  [/Parsnap/, [0.7, 0.7, 0, 0]],
  [/short-lived/, [0, 0, 1, 0]],
];
const CHANGE = ["Receipts are scanned by Quillex.", "Switched to Parsnap."];

beforeAll(async () => {
  mock.embed = (text) => VECTORS.find(([pattern]) => pattern.test(text))?.[1] ?? [0, 0, 0, 0];
  cairn = await openTestCairn({ env: { CAIRN_EMBEDDINGS: mock.url } });
});
afterAll(() => cairn.close().then(mock.close));

async function bankWith(values: string[]) {
  const { owner, bank } = await freshBank({ cairn });
  for (const value of values) await owner.writeMemories({ bank, memories: [{ value }] });
  const listed = async () =>
    (await owner.listConflicts({ bank })).pairs.map(({ older, newer }) => [older.excerpt, newer.excerpt]);
  return { owner, bank, listed };
}

it.each(["words", "vectors"])(
  "a change between unknown tools is found, when %s come first",
  async (first) => {
    const { owner, bank, listed } = await bankWith(CHANGE);
    const { signal } = new AbortController();
    const job = first === "words" ? findPairs : JOBS.find(({ name }) => name === "semantic.embed");
    await job.run(cairn, { bankId: bank, data: {}, signal });
    expect(await listed()).toEqual([]);
    await drainJobs(cairn);
    expect([(await owner.getBank({ bank })).pending_jobs, await listed()]).toEqual([0, [CHANGE]]);
  },
);

it("a repeat that only a model can vouch for is listed as a duplicate", async () => {
  const { owner, bank, listed } = await bankWith([
    "Feature work happens on short-lived branches.",
    "Features are developed on short-lived branches.",
  ]);
  expect((await owner.findDuplicates({ bank })).pairs).toEqual([]);
  await drainJobs(cairn);
  expect([(await owner.findDuplicates({ bank })).pairs.length, await listed()]).toEqual([1, []]);
});

it("words find conflicts while the model is down", async () => {
  mock.embed = () => [Number.NaN];
  const { listed } = await bankWith(["We use npm", "We use pnpm"]);
  expect((await drainJobs(cairn)).failed).toBeGreaterThan(0);
  expect(await listed()).toEqual([["We use npm", "We use pnpm"]]);
});
