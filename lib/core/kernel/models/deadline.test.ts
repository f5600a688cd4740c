import { afterAll, expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { hasPgvector } from "@/lib/testing/topic-model";
import { readModelSettings } from "../settings/models";
import { sparingWarmUp } from "./warm-up";

const mock = await startMockModels();
const cairn = await openTestCairn({ env: { CAIRN_EMBEDDINGS: mock.url, CAIRN_RERANK: mock.url } });
afterAll(() => cairn.close().then(mock.close));

test("by default, both models are given up well inside a client's two seconds", () => {
  const { embeddings, rerank } = readModelSettings({ CAIRN_EMBEDDINGS: "local" });
  expect(Math.max(embeddings!.timeoutMs, rerank!.timeoutMs)).toBeLessThanOrEqual(1500);
});

test.runIf(await hasPgvector())(
  "models that do not answer leave a recall and a context their words",
  async () => {
    const { owner, bank } = await freshBank({ cairn, name: "user-ada" });
    await owner.writeMemories({
      bank,
      memories: [{ value: "Deploy on Tuesdays" }, { value: "Deploy by tag" }],
    });
    mock.intercept = () => new Promise(() => {});

    const { block, notes } = await owner.recall({ banks: [bank], query: "deploy", budget: "high" });
    expect(block).toContain("Tuesdays");
    expect(notes).toEqual([
      expect.stringMatching(/text alone.* 800 ms/),
      expect.stringMatching(/^Reranking/),
    ]);
    // The reranker has only what the embedder left.
    expect(Number(/within (\d+) ms/.exec(notes[1]!)![1])).toBeLessThanOrEqual(610);
    expect(await owner.loadContext({ user: "ada", query: "deploy" })).toMatchObject({
      block: expect.stringContaining("Tuesdays"),
      warnings: [expect.stringMatching(/text alone/)],
    });
  },
);

test("one late call at a time goes on, so that the model finishes loading", async () => {
  const inTime = sparingWarmUp(cairn);
  const calls: { signal: AbortSignal; finish: (result?: unknown) => void }[] = [];
  const late = () =>
    expect(inTime(1, (signal) => new Promise((finish) => calls.push({ signal, finish })))).rejects.toThrow(
      /did not answer/,
    );
  await late();
  await late();
  calls[0]!.finish();
  await late();
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([false, true, false]);
});
