import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { readModelSettings } from "../settings/models";
import { serviceEmbedder } from "./service-embedder";

const mock = await startMockModels();
const embed = (texts: string[], batchSize = 64) =>
  serviceEmbedder({ url: mock.url, model: "m", apiKey: undefined }, batchSize)(texts, { retries: 2 });
const lengths = async (texts: string[], batchSize?: number) =>
  (await embed(texts, batchSize)).map((vector) => vector?.[0]);

afterAll(mock.close);
afterEach(() => void vi.unstubAllEnvs());
beforeEach(() => {
  mock.requests.length = 0;
  mock.intercept = () => undefined;
  mock.embed = (text) => [text.length];
});

test("sends batches, and no key that was meant for another service", async () => {
  vi.stubEnv("OPENAI_API_KEY", "someone-elses");
  expect(await lengths(["a", "bb", "ccc"], 2)).toEqual([1, 2, 3]);
  expect(mock.requests.map(({ body, authorization }) => [body.input?.length, authorization])).toEqual([
    [2, undefined],
    [1, undefined],
  ]);
});

test("matches vectors to texts by index, and refuses a short reply", async () => {
  const data = [1, 0].map((index) => ({ index, embedding: [index] }));
  mock.intercept = () => ({ status: 200, body: { data } });
  expect(await lengths(["a", "b"])).toEqual([0, 1]);
  await expect(embed(["a", "b", "c"])).rejects.toThrow("fewer vectors");
});

test("waits as long as a 429 asks", async () => {
  mock.intercept = () =>
    mock.requests.length === 1 ? { status: 429, headers: { "retry-after": "1" } } : undefined;
  const started = performance.now();
  expect(await lengths(["a"])).toEqual([1]);
  expect(performance.now() - started).toBeGreaterThan(950);
});

test("finds a service's limits, and one refused text spoils no other", async () => {
  mock.intercept = ({ body: { input = [] } }) =>
    input.length > 2 || input.some((text) => text.length > 300 || text.startsWith("bad"))
      ? { status: 400 }
      : undefined;
  expect(await lengths(["a", "x".repeat(1000), "bad", "dddd", "ee"])).toEqual([1, 250, undefined, 4, 2]);
});

test("remembers a limit on batches", async () => {
  mock.intercept = ({ body }) => (body.input!.length > 4 ? { status: 413 } : undefined);
  expect(await lengths(Array(24).fill("a"), 8)).toEqual(Array(24).fill(1));
  expect(mock.requests.filter(({ body }) => body.input!.length > 4)).toHaveLength(1);
});

test("a lasting 500 for one long text does not block the rest", async () => {
  const tooLong = { status: 500, headers: { "retry-after-ms": "1" } };
  mock.intercept = ({ body }) => (body.input!.some((text) => text.length > 300) ? tooLong : undefined);
  expect(await lengths(["a", "x".repeat(400)])).toEqual([1, 200]);
});

test("a text that is too long is read in halves, and none of it is dropped", async () => {
  mock.embed = (text) => [Number(text.includes("start")), Number(text.includes("end"))];
  mock.intercept = ({ body }) => (body.input![0]!.length > 300 ? { status: 400 } : undefined);
  expect(await embed([`start ${"x".repeat(500)} end`])).toEqual([Float32Array.of(0.5, 0.5)]);
});

test.each([[["a"]], [["x".repeat(400)]], [["a", "b", "c"]]])(
  "an outage that ends just after the last retry is not held against the texts: %#",
  async (texts) => {
    const down = { status: 500, headers: { "retry-after-ms": "1" } };
    mock.intercept = () => (mock.requests.length <= 3 ? down : undefined);
    expect(await lengths(texts)).toEqual(texts.map((text) => text.length));
    expect(mock.requests.at(-1)!.body.input).toEqual(texts);
  },
);

test("a service that refuses everything is a failure, not a batch of bad texts", async () => {
  mock.intercept = () => ({ status: 400 });
  await expect(embed(["a", "b", "c", "d"])).rejects.toThrow("answered 400");
  expect(mock.requests).toHaveLength(2);
});

test.each([
  [{ CAIRN_EMBEDDINGS: "yes" }, /CAIRN_EMBEDDINGS: expected off, local or a base URL/],
  [{ CAIRN_RERANK: "http://me:secret@127.0.0.1/v1" }, /CAIRN_RERANK: .*no password/],
  [{ CAIRN_LLM: "http://127.0.0.1/v1" }, /CAIRN_LLM_MODEL/],
  [{ CAIRN_EMBEDDINGS_BATCH_SIZE: "0" }, /CAIRN_EMBEDDINGS_BATCH_SIZE/],
])("a bad setting is named: %o", (env, message) => {
  expect(() => readModelSettings(env)).toThrow(message);
});

test("the server's default brings no reranker, and gives way to off", () => {
  expect(readModelSettings({ CAIRN_EMBEDDINGS: "" }, "local")).toMatchObject({
    embeddings: { source: { kind: "local" }, isByDefault: true },
    rerank: undefined,
  });
  expect(readModelSettings({ CAIRN_EMBEDDINGS: "off" }, "local").embeddings).toBeUndefined();
});

test("outside the server everything is off by default, and local embeddings bring a local reranker", () => {
  expect(readModelSettings({})).toMatchObject({ embeddings: undefined, rerank: undefined, llm: undefined });
  expect(readModelSettings({ CAIRN_EMBEDDINGS: "local" })).toMatchObject({
    embeddings: { source: { kind: "local" } },
    rerank: { source: { kind: "local" } },
  });
});
