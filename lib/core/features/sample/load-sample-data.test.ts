import { expect, test } from "vitest";
import { freshAccount } from "@/lib/testing";
import { drainJobs } from "@/lib/testing/drain-jobs";

test("the sample shows history, recall, a plan and a session", async () => {
  const { owner } = await freshAccount();
  const bank = (await owner.loadSampleData()).banks[0]!.id;

  const { results, block } = await owner.recall({
    banks: [bank],
    query: "How long is a seat held?",
    primers: ["project-brief"],
  });
  expect(results[0]).toMatchObject({ key: "decisions/seat-holds" });
  expect(block).toContain("never oversell a sailing");
  expect((await owner.listVersions({ bank, id: results[0]!.id })).versions).toHaveLength(2);

  const ready = await owner.listReadyTasks({ bank, plan_key: "storm-rebooking" });
  expect(ready.tasks.map(({ key }) => key).sort()).toEqual([
    "storm-rebooking/refund",
    "storm-rebooking/text",
  ]);
  const context = await owner.loadContext({ user: "sample-mira", session: "refund-report" });
  expect(context.block).toContain("shellfish");
  expect(context.context_memory).toHaveLength(2);
});

test("loading again, even at once, keeps edits and adds nothing", async () => {
  const { owner } = await freshAccount();
  const [first, second] = await Promise.all([owner.loadSampleData(), owner.loadSampleData()]);
  expect(first.banks.map(({ id }) => id)).toEqual(second.banks.map(({ id }) => id));

  const bank = first.banks[0]!.id;
  await owner.putMemory({ bank, key: "about", value: "Mine now" });
  const before = await owner.listMemories({ bank, scope: "all" });
  expect((await owner.loadSampleData()).banks).toMatchObject([{ created: false }, { created: false }]);
  expect(await owner.listMemories({ bank, scope: "all" })).toEqual(before);
});

test("the sample gives the queue work, and Home something learned", async () => {
  const { owner, cairn } = await freshAccount();
  await owner.loadSampleData();
  await drainJobs(cairn);
  expect((await owner.listQueue()).counts).toEqual({
    held: 1,
    conflict: 3,
    credential: 0,
    repeat: 2,
    junk: 3,
    task: 1,
    job: 0,
  });
  expect((await owner.listLearned()).memories[0]).toMatchObject({
    author: { name: "codex" },
    run_id: "rebooking-engine",
  });
});
