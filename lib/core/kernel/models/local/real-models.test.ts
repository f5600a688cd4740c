import { describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "@/lib/package";
import { freshBank } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { embedderOf } from "../embedder";
import { rerankerOf } from "../reranker";

const MEMORIES = [
  { key: "a", value: "Priya drives an old blue hatchback to the office." },
  { key: "b", value: "The nightly backup runs at three." },
  { key: "c", value: "He cannot eat peanuts or cashews." },
];

const GRANITE = "ibm-granite/granite-embedding-30m-english";

async function withModel(model: string) {
  const cairn = await openTestCairn({
    env: {
      CAIRN_EMBEDDINGS: "local",
      CAIRN_EMBEDDINGS_TIMEOUT_MS: "10000",
      CAIRN_RERANK_TIMEOUT_MS: "10000",
      CAIRN_EMBEDDINGS_MODEL: model,
      CAIRN_MODELS_DIR:
        process.env.CAIRN_MODELS_DIR ?? packagePath("node_modules", ".cache", "cairn", "models"),
    },
  });
  onTestFinished(() => cairn.close());
  const fixture = await freshBank({ cairn, role: "admin" });
  await fixture.owner.writeMemories({ bank: fixture.bank, memories: MEMORIES });
  return fixture;
}

// These download three models, so they run only with CAIRN_TEST_MODELS=1.
describe.runIf(process.env.CAIRN_TEST_MODELS)("real models", { timeout: 900_000 }, () => {
  test.each([GRANITE, "Xenova/all-MiniLM-L6-v2"])("%s finds by meaning", async (model) => {
    const { cairn, owner, bank } = await withModel(model);
    await embedderOf(cairn)!.embedTexts(["hello"], new AbortController().signal);
    expect(await drainJobs(cairn)).toMatchObject({ failed: 0 });
    expect(await owner.getModels()).toMatchObject({
      embeddings: { state: "ready" },
      vectors: { embedded: 3, dimensions: 384 },
    });
    const keys = async (query: string) =>
      (await owner.recall({ banks: [bank], query })).results.map(({ key }) => key);
    expect((await keys("Which car?"))[0]).toBe("a");
    expect((await keys("food allergies"))[0]).toBe("c");
    expect(await keys("medieval castle architecture")).toEqual([]);
  });

  test("the default model, built from a BF16 RoBERTa checkpoint, agrees with full precision", async () => {
    const embedder = embedderOf((await withModel(GRANITE)).cairn)!;
    const texts = ["Which car?", ...MEMORIES.map(({ value }) => value)];
    const [query, ...notes] = await embedder.embedTexts(texts, new AbortController().signal);
    const cosines = notes.map((note) => note!.reduce((sum, value, axis) => sum + value * query![axis]!, 0));
    // From the same checkpoint, computed in NumPy without quantizing.
    for (const [at, expected] of [0.65, 0.574, 0.59].entries()) {
      expect(Math.abs(cosines[at]! - expected)).toBeLessThan(0.015);
    }
  });

  test("the reranker, built from a checkpoint, agrees with PyTorch", async () => {
    const reranker = rerankerOf((await withModel(GRANITE)).cairn)!;
    await reranker.prepare();
    const texts = [
      "Ada moved to Lisbon last spring.",
      "The build is cached by lockfile hash, so it is quick.",
      "word ".repeat(2000),
    ];
    const [near, far, long] = await reranker.score("Where does Ada live?", texts, 0);
    expect(near).toBeCloseTo(3.74, 0);
    expect(far).toBeCloseTo(-11.32, 0);
    expect(long).toBeLessThan(0);
  });
});

test("a model that cannot be loaded leaves recall on text, and says why", async () => {
  const cairn = await openTestCairn({
    env: { CAIRN_EMBEDDINGS: "local", CAIRN_EMBEDDINGS_MODEL: "/no/such/folder", CAIRN_RERANK: "off" },
  });
  onTestFinished(() => cairn.close());
  const { owner, bank } = await freshBank({ cairn });
  await owner.writeMemories({ bank, memories: MEMORIES });
  expect(await owner.recall({ banks: [bank], query: "backup" })).toMatchObject({
    results: [{ key: "b" }],
    notes: [expect.stringMatching(/neither a folder|no pgvector/)],
  });
});
