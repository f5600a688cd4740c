import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { freshAccount, freshBank } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { startMockModels } from "@/lib/testing/mock-model-service";

let cairn;
let mock;

beforeAll(async () => {
  mock = await startMockModels();
  cairn = await openTestCairn({
    env: { CAIRN_LLM: mock.url, CAIRN_LLM_MODEL: "mock", CAIRN_LLM_MAX_INPUT_CHARS: "1000" },
  });
});
beforeEach(() => {
  Object.assign(mock, { chat: () => "the gist", intercept: () => undefined, requests: [] });
});
afterAll(async () => {
  await cairn.close();
  await mock.close();
});

async function queuedSummary(contents = ["one", "two", "three", "four"]) {
  const { owner, bank } = await freshBank({ cairn });
  const thread = { bank, thread_id: (await owner.createThread({ bank })).id };
  await owner.saveMessages({
    ...thread,
    messages: contents.map((content, id) => ({ id: `${id}`, role: "user", content })),
  });
  await owner.runRetention({ bank, processor: "summarizer" });
  return {
    owner,
    bank,
    thread,
    read: async () => (await owner.listMessages(thread)).messages.map(({ content }) => content),
  };
}

test("a failed summary loses no message, shows on the jobs page, and can be retried", async () => {
  const { owner, bank, read } = await queuedSummary();
  expect(await owner.getBank({ bank })).toMatchObject({ pending_jobs: 1 });
  mock.chat = () => "";
  expect(await drainJobs(cairn)).toEqual({ completed: 0, failed: 4 });
  expect(await read()).toEqual(["one", "two", "three", "four"]);
  const { jobs, counts } = await owner.listJobs();
  expect(jobs).toMatchObject([
    {
      label: "Summarize threads",
      state: "failed",
      attempts: 4,
      bank_name: "notes",
      error: expect.any(String),
    },
  ]);
  expect(counts.failed).toBe(1);

  const ids = [jobs[0].id];
  const { owner: stranger } = await freshAccount({ cairn, role: "admin" });
  expect([
    (await stranger.listJobs()).jobs,
    await stranger.retryJobs({ ids }),
    await stranger.discardJobs({ ids }),
  ]).toEqual([[], { retried: 0 }, { discarded: 0 }]);

  mock.chat = () => "the gist";
  await owner.retryJobs({ ids });
  await drainJobs(cairn);
  expect(await read()).toEqual([{ type: "summary", text: "the gist" }, "three", "four"]);
  const [latest, earlier] = (await owner.listRetentionRuns({ bank })).runs;
  expect(latest).toMatchObject({ method: "model", model: "mock", counts: { messages_summarized: 2 } });
  expect(earlier.error).toEqual(expect.any(String));
});

test("a message added while the model works is kept, and one edited meanwhile is not thrown away", async () => {
  for (const [id, expected] of [
    ["new", [{ type: "summary", text: "the gist" }, "three", "four", "meanwhile"]],
    ["0", ["meanwhile", "two", "three", "four"]],
  ]) {
    const { owner, thread, read } = await queuedSummary();
    mock.intercept = async () =>
      void (await owner.saveMessages({ ...thread, messages: [{ id, role: "user", content: "meanwhile" }] }));
    await drainJobs(cairn);
    expect(await read()).toEqual(expected);
  }
});

test("the model reads all of a thread that is longer than one request", async () => {
  const { read } = await queuedSummary(["§".repeat(2_500), "§".repeat(500), "three", "four"]);
  await drainJobs(cairn);
  const inputs = mock.requests.map(({ body }) => body.messages[1].content);
  expect(inputs.join("").match(/§/g)).toHaveLength(3_000);
  expect(Math.max(...inputs.map((input) => input.length))).toBeLessThanOrEqual(1_000);
  expect(await read()).toHaveLength(3);
});
