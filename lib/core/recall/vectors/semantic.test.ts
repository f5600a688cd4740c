import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { freshBank, testClient } from "@/lib/testing";
import { openTestCairn, reopenTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { hasPgvector, topicModel } from "@/lib/testing/topic-model";
import { resumeEmbedding } from "./upkeep";
import { INDEX_FROM } from "./vector-index";

const mock = await startMockModels();
const it = test.runIf(await hasPgvector());
let cairn: Awaited<ReturnType<typeof openTestCairn>>;

beforeAll(async () => {
  mock.embed = topicModel(8);
  cairn = await openTestCairn({
    env: { CAIRN_EMBEDDINGS: mock.url, CAIRN_EMBEDDINGS_API_KEY: "secret-key", CAIRN_RERANK: mock.url },
  });
});
afterAll(() => cairn.close().then(mock.close));
beforeEach(() => {
  mock.intercept = () => undefined;
  mock.requests.length = 0;
});

async function bankWith(values: Record<string, string>) {
  const fixture = await freshBank({ cairn, role: "admin" });
  const { bank, account } = fixture;
  const owner = () => testClient(cairn, { type: "account", id: account.id });
  await owner().writeMemories({
    bank,
    memories: Object.entries(values).map(([key, value]) => ({ key, value })),
  });
  const keys = async (query: string, more = {}) =>
    (await owner().recall({ banks: [bank], query, ...more })).results.map(({ key }) => key);
  const vectors = async () =>
    (
      await cairn.database.pool.query("select version, dimensions from memory_vectors where bank_id = $1", [
        bank,
      ])
    ).rows;
  return { ...fixture, keys, vectors };
}

it("finds by meaning once the job has run, and a write never waits for the model", async () => {
  const { owner, bank, keys } = await bankWith({ a: "I bought a sedan", b: "The puppy sleeps" });
  expect(mock.requests).toEqual([]);
  expect(await owner.getBank({ bank })).toMatchObject({ pending_jobs: 2 });
  expect(await owner.getBankModels({ bank })).toMatchObject({ has_embeddings: true, pending_embeddings: 2 });
  expect(await keys("sedan")).toEqual(["a"]);

  await drainJobs(cairn);
  const { results, trace_id } = await owner.recall({ banks: [bank], query: "automobile" });
  expect(results).toMatchObject([{ key: "a", signals: { semantic: results[0]!.score } }]);
  expect((await owner.getTrace({ id: trace_id! })).entries[0]!.signals.semantic).toBeGreaterThan(0);
  expect(await keys("automobile", { signals: { semantic: false } })).toEqual([]);
  expect(await keys("quantum chromodynamics")).toEqual([]);
  expect(mock.requests[0]!.authorization).toBe("Bearer secret-key");
});

it("drops a vector with the edit, and with the delete", async () => {
  const { owner, bank, keys, vectors } = await bankWith({ a: "I bought a sedan" });
  await drainJobs(cairn);
  const { id } = await owner.putMemory({ bank, key: "a", value: "The puppy sleeps" });
  expect(await vectors()).toEqual([]);
  await drainJobs(cairn);
  expect([await keys("automobile"), await keys("hound")]).toEqual([[], ["a"]]);
  await owner.deleteMemory({ bank, id });
  expect(await vectors()).toEqual([]);
});

it("stores no vector for a version that was replaced or deleted while the model worked", async () => {
  const { owner, bank, keys, vectors } = await bankWith({ a: "I bought a sedan", b: "Swam in the ocean" });
  let storedMeanwhile: unknown;
  mock.intercept = async ({ body }) => {
    if (body.input?.includes("I bought a sedan")) {
      await owner.putMemory({ bank, key: "a", value: "The puppy sleeps" });
      await owner.deleteMemoryByKey({ bank, key: "b" });
    } else storedMeanwhile ??= await vectors();
    return undefined;
  };
  expect(await drainJobs(cairn)).toMatchObject({ failed: 0 });
  expect(storedMeanwhile).toEqual([]);
  expect(await vectors()).toMatchObject([{ version: 2 }]);
  expect(await keys("automobile sea")).toEqual([]);
});

it("never serves an archived or sensitive memory, or another bank's", async () => {
  const { owner, bank, keys } = await bankWith({ a: "a sedan", b: "a car", c: "a vehicle" });
  await bankWith({ d: "a sedan" });
  await drainJobs(cairn);
  await owner.putMemory({ bank, key: "a", is_archived: true });
  await owner.putMemory({ bank, key: "b", is_sensitive: true });
  expect(await keys("automobile")).toEqual(["c"]);
  await owner.putMemory({ bank, key: "a", is_archived: false });
  expect((await keys("automobile")).sort()).toEqual(["a", "c"]);
});

it("gives the passage of a long memory that is near in meaning", async () => {
  const filler = "Nothing of note happened here.\n".repeat(400);
  const { owner, bank } = await bankWith({ log: `${filler}Saw the physician.\n${filler}` });
  await drainJobs(cairn);
  expect((await owner.recall({ banks: [bank], query: "doctor" })).results[0]!.text).toContain("physician");
});

it("recalls both of two similar memories", async () => {
  const { owner, bank, keys } = await bankWith({ a: "likes tea" });
  await owner.putMemory({ bank, key: "b", value: "likes coffee" });
  await drainJobs(cairn);
  expect((await keys("beverages")).sort()).toEqual(["a", "b"]);
});

it.each([2000, INDEX_FROM + 100])(
  "finds 3 loose matches behind %i close ones that a filter excludes",
  async (count) => {
    const { owner, bank, keys } = await bankWith({ first: "a car" });
    const topics = topicModel(8);
    // Distinct vectors, since an index folds equal ones together.
    mock.embed = (text) => topics(text).with(7, Number(/\d+/.exec(text) ?? 0) / 20_000);
    for (let start = 0; start < count; start += 1000) {
      const memories = Array.from({ length: Math.min(1000, count - start) }, (_, n) => ({
        value: `car ${start + n}`,
        tags: ["near"],
      }));
      await owner.writeMemories({ bank, memories });
    }
    const loose = ["a", "b", "c"].map((key) => ({ key, value: "a dog in a car by the sea", tags: ["far"] }));
    await owner.writeMemories({ bank, memories: loose });
    await drainJobs(cairn);
    mock.embed = topics;

    const indexes = await cairn.database.pool.query("select from pg_indexes where strpos(indexdef, $1) > 0", [
      bank,
    ]);
    expect(indexes.rowCount).toBe(count >= INDEX_FROM ? 1 : 0);
    expect((await keys("automobile", { tags: ["far"] })).sort()).toEqual(["a", "b", "c"]);
    expect(await keys("automobile", { tags: ["near"], limit: 150 })).toHaveLength(150);
    await owner.deleteBank({ bank });
  },
);

it.each([
  ["an error", () => ({ status: 500, body: { error: { message: "I bought a sedan" } } }), "answered 500"],
  ["a wrong shape", () => ({ status: 200, body: { data: [{ embedding: "x" }] } }), "expected shape"],
  ["silence", () => sleep(2500, undefined), "did not answer"],
])("falls back to text on %s, and the trace says so", async (_, intercept, reason) => {
  const { owner, bank } = await bankWith({ a: "I bought a sedan" });
  mock.intercept = intercept;
  const { results, trace_id } = await owner.recall({ banks: [bank], query: "sedan" });
  const { notes } = await owner.getTrace({ id: trace_id! });
  expect(results).toMatchObject([{ key: "a" }]);
  expect(notes).toEqual([expect.stringContaining(reason)]);
  expect(notes[0]).not.toContain("sedan");
});

it("embeds everything, whichever request an outage ends at", async () => {
  const { owner, bank, vectors } = await bankWith({ m1: "a car" });
  for (let failures = 1; failures <= 12; failures++) {
    await owner.putMemory({ bank, key: `m${failures}`, value: "a car" });
    let left = failures;
    mock.intercept = () => (left-- > 0 ? { status: 500, headers: { "retry-after-ms": "1" } } : undefined);
    await drainJobs(cairn);
    expect(await vectors()).toHaveLength(failures);
  }
});

it("a text that the service keeps failing on stays waiting, and holds up no other", async () => {
  const { owner, bank, keys } = await bankWith({ a: "a sedan", b: "a puppy" });
  const failure = { status: 500, headers: { "retry-after-ms": "1" } };
  mock.intercept = ({ body }) => (body.input!.includes("a puppy") ? failure : undefined);
  expect(await drainJobs(cairn)).toMatchObject({ failed: 0 });
  expect(await keys("automobile")).toEqual(["a"]);
  expect(await owner.getBankModels({ bank })).toMatchObject({ pending_embeddings: 1 });

  mock.intercept = () => undefined;
  await resumeEmbedding.run(cairn, { signal: new AbortController().signal });
  await drainJobs(cairn);
  expect(await keys("hound")).toEqual(["b"]);
});

it("reranks at budget high only, and keeps the order if the reranker fails", async () => {
  const { owner, bank, keys } = await bankWith({ a: "invoice", b: "the invoice went out late on purpose" });
  mock.rerank = (_, text) => text.length;
  expect(await keys("invoice")).toEqual(["a", "b"]);
  expect(await keys("invoice", { budget: "high" })).toEqual(["b", "a"]);

  mock.intercept = ({ path }) => (path.endsWith("/rerank") ? { status: 503 } : undefined);
  expect(await owner.recall({ banks: [bank], query: "invoice", budget: "high" })).toMatchObject({
    results: [{ key: "a" }, { key: "b" }],
    notes: [expect.stringContaining("Reranking was skipped")],
  });
  expect((await owner.getModels()).rerank).toMatchObject({ state: "failed", location: mock.url });
});

it("re-embeds everything when the model's vectors change size, and recalls throughout", async () => {
  const { owner, bank, keys, vectors } = await bankWith({ a: "I bought a sedan" });
  await drainJobs(cairn);
  mock.embed = topicModel(16);
  await owner.putMemory({ bank, key: "b", value: "The puppy sleeps" });
  expect([await keys("sedan"), await keys("puppy")]).toEqual([["a"], ["b"]]);

  await drainJobs(cairn);
  expect(await vectors()).toMatchObject([{ dimensions: 16 }, { dimensions: 16 }]);
  expect([await keys("automobile"), await keys("hound")]).toEqual([["a"], ["b"]]);
  const progress = (await owner.getModels()).vectors!;
  expect(progress).toEqual({
    dimensions: 16,
    pending: 0,
    memories: progress.embedded,
    embedded: progress.memories,
  });
});

it("catches up on what was written with embeddings off, and on a model of another name", async () => {
  const { account, bank, keys, vectors } = await bankWith({ a: "I bought a sedan" });
  await drainJobs(cairn);
  cairn = await reopenTestCairn(cairn, { env: { CAIRN_EMBEDDINGS: "off" } });
  await testClient(cairn, { type: "account", id: account.id }).putMemory({
    bank,
    key: "a",
    value: "The puppy sleeps",
  });
  expect(await vectors()).toEqual([]);

  for (const model of ["first", "second"]) {
    mock.requests.length = 0;
    cairn = await reopenTestCairn(cairn, {
      env: { CAIRN_EMBEDDINGS: mock.url, CAIRN_EMBEDDINGS_MODEL: model },
    });
    await expect
      .poll(() => drainJobs(cairn).then(() => mock.requests.flatMap(({ body }) => body.input)), {
        timeout: 30_000,
      })
      .toContain("The puppy sleeps");
    expect(await keys("hound")).toEqual(["a"]);
  }
});
