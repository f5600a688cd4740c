import { afterAll, beforeEach, expect, test } from "vitest";
import { z } from "zod";
import { sharedCairn } from "@/lib/testing";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { readModelSettings } from "../settings/models";
import { chatModelOf } from "./chat";
import { rerankerOf } from "./reranker";

const mock = await startMockModels();
afterAll(mock.close);
beforeEach(() => {
  mock.requests.length = 0;
  mock.chat = () => '{"n": 1}';
});

async function cairnWith(env) {
  const cairn = await sharedCairn();
  return { ...cairn, resources: new Map(), settings: { ...cairn.settings, models: readModelSettings(env) } };
}

async function askerOf(model: string) {
  const llm = chatModelOf(await cairnWith({ CAIRN_LLM: mock.url, CAIRN_LLM_MODEL: model }))!;
  return () => llm.writeJson({ instructions: "Count", input: "one" }, z.object({ n: z.int() }));
}

test.each([
  ["gpt-5-mini", 2],
  ["openai/o4-mini", 2],
  ["our-deployment", 3],
])(
  "two answers from the reasoning model %s take %i requests, with a schema and a cap",
  async (model, count) => {
    mock.intercept = ({ body }) => {
      const param = ["max_tokens", "temperature"].find((name) => name in body);
      return param
        ? { status: 400, body: { error: { param, message: `Unsupported: '${param}'` } } }
        : undefined;
    };
    const ask = await askerOf(model);
    expect([await ask(), await ask()]).toEqual([{ n: 1 }, { n: 1 }]);
    expect(mock.requests).toHaveLength(count);
    expect(mock.requests.at(-1)!.body).toMatchObject({
      max_completion_tokens: expect.any(Number),
      response_format: { type: "json_schema" },
    });
  },
);

test("a service that refuses schemas still gets a cap", async () => {
  mock.intercept = ({ body }) => ("response_format" in body ? { status: 400 } : undefined);
  await (await askerOf("small"))();
  expect(mock.requests.at(-1)!.body).toMatchObject({ max_tokens: 2048, temperature: 0 });
});

test.each([
  [429, "insufficient_quota", /quota/],
  [402, undefined, /quota/],
  [429, "rate_limit_exceeded", /limiting requests/],
])("a %i with the code %s is named", async (status, code, message) => {
  mock.intercept = () => ({ status, body: { error: { code } }, headers: { "retry-after-ms": "1" } });
  await expect((await askerOf("m"))()).rejects.toThrow(message);
});

test.each([
  ["results", "relevance_score"],
  ["data", "relevance_score"],
  ["data", "score"],
])("a rerank reply is read from %s and %s", async (list, score) => {
  const body = { [list]: [1, 0].map((index) => ({ index, [score]: index / 2 })) };
  mock.intercept = (request) => ("top_n" in request.body ? { status: 400 } : { status: 200, body });
  const reranker = rerankerOf(await cairnWith({ CAIRN_RERANK: mock.url, CAIRN_RERANK_TIMEOUT_MS: "60000" }))!;
  expect(await reranker.score("q", ["a", "b"], 0)).toEqual([0, 0.5]);
});
