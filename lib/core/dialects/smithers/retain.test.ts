import { expect, test } from "vitest";
import { freshAccount } from "@/lib/testing";

async function setUp() {
  const { owner, newKey } = await freshAccount();
  const { agent } = await newKey();
  const stored = async (bank: string) =>
    (await owner.listMemories({ bank, scope: "all" })).memories.sort((a, b) => a.id.localeCompare(b.id));
  return { owner, agent, stored, newKey };
}

test("a run's writes append to one document in every bank, each with its own tags", async () => {
  const { agent, stored } = await setUp();
  const task = { banks: ["project-x", "user-ana", "misc"], run_id: "r1", node: "build" };
  await agent.retain({ ...task, tags: ["branch:a", "stream:ui"], output: { ok: true } });
  const reply = await agent.remember({
    ...task,
    tool_tags: ["source:chat"],
    content: "Use pnpm",
    idempotency_key: "call-1",
  });
  expect(reply).toMatchObject({ saved: true, banks: task.banks });

  const [digest, note] = await stored("project-x");
  expect(digest).toMatchObject({
    value: 'Task build completed successfully.\n\n{\n  "ok": true\n}',
    tags: ["branch:a", "stream:ui", "source:run", "scope:branch"],
    document_id: "smithers-run-r1",
    metadata: {
      session: "r1",
      run: "r1",
      node: "build",
      iteration: "0",
      context: "Successful Smithers task output from build",
    },
  });
  expect(note).toMatchObject({
    tags: ["source:chat", "scope:main"],
    document_position: digest!.document_position! + 1,
    metadata: { idempotency_key: "call-1", context: "Smithers memory tool write from build" },
  });
  expect((await stored("user-ana")).map(({ tags }) => tags)).toEqual([["source:run"], ["source:chat"]]);
  expect((await stored("misc"))[0]?.tags).toEqual(["branch:a", "stream:ui", "source:run"]);
});

test("retries, even at once, store one memory and do not undo a person's edit", async () => {
  const { owner, agent, stored } = await setUp();
  const task = { banks: ["misc"], run_id: "r1", node: "build", output: "done" };
  const replies = await Promise.all(Array.from({ length: 5 }, () => agent.retain(task)));
  expect(new Set(replies.map((reply) => JSON.stringify(reply))).size).toBe(1);

  await owner.updateMemory({ bank: "misc", id: replies[0]!.memories[0]!.id, value: "corrected" });
  await agent.retain(task);
  expect(await stored("misc")).toMatchObject([{ value: "corrected", version: 2 }]);
  await agent.retain({ ...task, iteration: 1 });
  expect(await stored("misc")).toHaveLength(2);
});

test("a quoted memory block is not stored again", async () => {
  const { agent, stored } = await setUp();
  const banks = ["misc"];
  await agent.remember({ banks, content: "The vault code is in the blue folder" });
  const { block } = await agent.recall({ banks, query: "vault" });
  await agent.retain({
    banks,
    run_id: "r",
    node: "n",
    output: { answer: `I was told:\n${block}\nSo I looked.` },
  });
  expect(await agent.remember({ banks, content: block })).toMatchObject({ saved: false, memories: [] });
  const values = (await stored("misc")).map(({ value }) => value);
  expect(values).toEqual([
    expect.stringContaining("blue folder"),
    expect.stringContaining("I was told:\\n\\nSo I looked."),
  ]);
});

test.each([
  ["project-x", ["branch:a"], ["branch:b"], /one branch/],
  ["project-x", ["branch:a"], ["scope:main"], /does not fit/],
  ["project-x", ["scope:branch"], [], /does not fit/],
  ["user-ana", [], ["stream:ui"], /user bank/],
  ["misc", [], ["run:7"], /not allowed/],
  ["misc", [], ["branch:a b"], /not allowed/],
  ["misc", [`branch:${"x".repeat(122)}`], [], /not allowed/],
  ["project-x", Array.from({ length: 16 }, (_, n) => `stream:${n}`), [], /at most 16/],
])("a write to %s with %j and the model's %j is refused whole", async (bank, tags, tool_tags, message) => {
  const { owner, agent } = await setUp();
  await expect(agent.remember({ banks: ["first", bank], tags, tool_tags, content: "x" })).rejects.toThrow(
    message,
  );
  expect((await owner.listBanks()).banks).toEqual([]);
});

test("a key that may only propose has its write held", async () => {
  const { owner, newKey } = await setUp();
  const { agent } = await newKey({ permissions: ["memory:propose"] });
  expect(await agent.remember({ banks: ["misc"], content: "unreviewed claim" })).toMatchObject({
    saved: false,
    held: [{}],
  });
  expect((await owner.recall({ banks: ["misc"], query: "claim" })).results).toEqual([]);
});
