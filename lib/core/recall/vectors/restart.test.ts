import { expect, onTestFinished, test } from "vitest";
import { createClient } from "@/lib/sdk";
import { freshBank } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { startMockHub, tinyModel } from "@/lib/testing/mock-hub";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { startServerProcess } from "@/lib/testing/server-process";
import { createTestStorage } from "@/lib/testing/storage";
import { hasPgvector, topicModel } from "@/lib/testing/topic-model";

const withPgvector = await hasPgvector();

test.runIf(withPgvector)("killing the server while it embeds loses nothing", async () => {
  const [mock, storage] = [await startMockModels(), await createTestStorage()];
  const env = { ...storage.env, CAIRN_EMBEDDINGS: mock.url };
  mock.embed = topicModel(8);
  let server = await startServerProcess(env);
  onTestFinished(() => server.stop().then(storage.remove).then(mock.close));

  const killed = new Promise((resolve) => {
    mock.intercept = async () => {
      if (mock.requests.length === 5) resolve(await server.stop("SIGKILL"));
      return undefined;
    };
  });
  const memories = Array.from({ length: 600 }, (_, n) => ({
    key: `m${n}`,
    value: n === 0 ? "a sedan" : `note ${n}`,
  }));
  await createClient(server).writeMemories({ bank: "notes", memories });
  await killed;

  server = await startServerProcess(env);
  const api = createClient(server);
  await expect
    .poll(async () => (await api.getModels()).vectors, { timeout: 60_000 })
    .toEqual({ dimensions: 8, memories: 600, embedded: 600, pending: 0 });
  expect((await api.recall({ banks: ["notes"], query: "automobile" })).results).toMatchObject([
    { key: "m0" },
  ]);
});

test.skipIf(withPgvector)(
  "without pgvector, the default model is not fetched, and recalls carry no note",
  async () => {
    const hub = await startMockHub(tinyModel());
    const cairn = await openTestCairn({ asServer: true, env: { HF_ENDPOINT: hub.url } });
    onTestFinished(() => cairn.close().then(hub.close));
    const { owner, bank } = await freshBank({ cairn, role: "admin" });
    await owner.putMemory({ bank, key: "a", value: "I bought a sedan" });
    expect(await owner.recall({ banks: [bank], query: "sedan" })).toMatchObject({
      results: [{ key: "a" }],
      notes: [],
    });
    expect((await owner.getModels()).embeddings.problem).toContain("no pgvector");
    expect(hub.requests).toEqual([]);
  },
);

test.skipIf(withPgvector)("a Postgres without pgvector runs, and says what is off", async () => {
  const mock = await startMockModels();
  const cairn = await openTestCairn({ env: { CAIRN_EMBEDDINGS: mock.url } });
  onTestFinished(() => cairn.close().then(mock.close));
  const { owner, bank } = await freshBank({ cairn, role: "admin" });
  await owner.putMemory({ bank, key: "a", value: "I bought a sedan" });

  const problem = expect.stringContaining("no pgvector");
  expect(await owner.recall({ banks: [bank], query: "sedan" })).toMatchObject({
    results: [{ key: "a" }],
    notes: [problem],
  });
  expect(await owner.getModels()).toMatchObject({ embeddings: { state: "failed", problem }, vectors: null });
  expect(await drainJobs(cairn)).toMatchObject({ failed: 0 });
  expect(await owner.getBank({ bank })).toMatchObject({ pending_jobs: 0 });
  expect(mock.requests).toEqual([]);
});
