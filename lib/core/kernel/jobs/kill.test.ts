import { expect, onTestFinished, test } from "vitest";
import { createClient } from "@/lib/sdk";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { startServerProcess } from "@/lib/testing/server-process";
import { createTestStorage } from "@/lib/testing/storage";

test("a job killed midway runs again after a restart, and takes effect once", {
  timeout: 180_000,
}, async () => {
  const [mock, storage] = [await startMockModels(), await createTestStorage()];
  const env = { ...storage.env, CAIRN_LLM: mock.url, CAIRN_LLM_MODEL: "mock" };
  let server = await startServerProcess(env);
  onTestFinished(async () => {
    await server.stop();
    await mock.close();
    await storage.remove();
  });

  const bank = "workflow-chat";
  let api = createClient(server);
  const threadIds = [];
  for (const name of ["first", "second"]) {
    const { id } = await api.createThread({ bank });
    await api.saveMessages({
      bank,
      thread_id: id,
      messages: [1, 2, 3, 4, 5].map((turn) => ({ role: "user", content: `${name} ${turn}` })),
    });
    threadIds.push(id);
  }

  // The first thread is done, and the model is still thinking about the second.
  mock.chat = (messages) => `about ${messages[1].content.match(/first|second/)}`;
  mock.intercept = () => (mock.requests.length === 2 ? new Promise(() => {}) : undefined);
  await api.runRetention({ bank, processor: "summarizer" });
  await expect.poll(() => mock.requests.length, { timeout: 30_000 }).toBe(2);
  await server.stop("SIGKILL");

  server = await startServerProcess(env);
  api = createClient(server);
  await expect
    .poll(async () => (await api.getBank({ bank })).pending_jobs, { timeout: 60_000, interval: 250 })
    .toBe(0);
  for (const [index, name] of ["first", "second"].entries()) {
    const { messages } = await api.listMessages({ bank, thread_id: threadIds[index] });
    expect(messages.map(({ content }) => content)).toEqual([
      { type: "summary", text: `about ${name}` },
      `${name} 4`,
      `${name} 5`,
    ]);
  }
  expect(mock.requests).toHaveLength(3);
  const { runs } = await api.listRetentionRuns({ bank });
  expect(runs.map(({ counts }) => counts.messages_summarized)).toEqual([3, 3]);
});
