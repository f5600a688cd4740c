import { describe, expect, test } from "vitest";
import { freshBank, testClient } from "@/lib/testing";

async function setUp() {
  const fixture = await freshBank({ name: "user-ada" });
  const { cairn, owner, bank, newKey } = fixture;
  const { agent, token } = await newKey({ protect_history: true });
  const playbook = testClient(cairn, { type: "key", token }, { surface: "playbooks" });
  const get = (key = "city") => owner.getMemoryByKey({ bank, key });
  return { ...fixture, agent, playbook, get };
}
type Fixture = Awaited<ReturnType<typeof setUp>>;

const key = "city";
const value = "Ada lives in Lima";
const OWN_WRITES: Record<string, (fixture: Fixture) => Promise<unknown>> = {
  put: ({ agent, bank }) => agent.putMemory({ bank, key, value }),
  batch: ({ agent, bank }) => agent.writeMemories({ bank, memories: [{ key, value }] }),
  fact: ({ agent, bank }) => agent.setFact({ bank, key, value }),
  "memory tool": ({ agent }) =>
    agent.callMemoryTool({ user: "ada", op: "record", scope: "user", key, content: value }),
  "accepted proposal": async ({ owner, newKey, bank }) => {
    const { agent } = await newKey({ permissions: ["memory:read", "memory:propose"] });
    const { held } = await agent.writeMemories({ bank, memories: [{ key, value }] });
    await owner.decideProposals({
      bank,
      decision: "accept",
      proposals: held.map((h) => ({ id: h.proposal_id })),
    });
  },
};
const PLAYBOOK_WRITES: Record<string, (fixture: Fixture) => Promise<{ warnings?: string[] }>> = {
  "playbook route": ({ playbook, bank }) => playbook.putMemory({ bank, key, value }),
  "playbook tool": ({ agent, bank }) => agent.writeMemory({ bank, key, value }),
};
const OLD = { key, value: "Ada lives in Oslo", summary: "Oslo", tags: ["branch:old"], ttl_ms: 60_000 };

describe.each(Object.entries({ ...OWN_WRITES, ...PLAYBOOK_WRITES }))(
  "a value written by %s",
  (_name, write) => {
    test.each(["a delete", "a delete from the archive", "a rollback"])(
      "starts afresh after %s",
      async (way) => {
        const fixture = await setUp();
        const { owner, agent, bank, get } = fixture;
        await agent.putMemory({ bank, ...OLD }, { runId: "first" });
        if (way === "a delete from the archive") await owner.archiveMemories({ bank, keys: [key] });
        if (way === "a rollback") await owner.rollBack({ bank, run_id: "first" });
        else await agent.deleteMemoryByKey({ bank, key });

        await write(fixture);
        expect(await get()).toMatchObject({
          value,
          is_archived: false,
          summary: null,
          tags: [],
          expires_at: null,
        });
        expect((await agent.recall({ banks: [bank], query: "Where does Ada live?" })).block).toContain(value);
      },
    );
  },
);

test.each(
  Object.entries({
    ...OWN_WRITES,
    edit: async ({ agent, bank, get }: Fixture) => agent.updateMemory({ bank, id: (await get()).id, value }),
  }),
)("a value written by %s keeps the tags, but not the archiving, summary or expiry", async (_name, write) => {
  const fixture = await setUp();
  await fixture.owner.putMemory({ bank: fixture.bank, ...OLD, is_archived: true });
  await write(fixture);
  expect(await fixture.get()).toMatchObject({
    value,
    is_archived: false,
    summary: null,
    tags: OLD.tags,
    expires_at: null,
  });
});

test.each(Object.entries(PLAYBOOK_WRITES))(
  "a %s keeps a chosen archiving and the summary, and says so",
  async (_name, write) => {
    const fixture = await setUp();
    await fixture.owner.putMemory({ bank: fixture.bank, ...OLD, is_archived: true });
    const { warnings } = await write(fixture);
    expect(warnings).toEqual([expect.stringContaining("summary"), expect.stringContaining("still archived")]);
    expect(await fixture.get()).toMatchObject({
      value,
      is_archived: true,
      summary: "Oslo",
      expires_at: null,
    });
  },
);

test.each([
  [{ value, is_locked: true, retention_policy: "permanent" as const }, false],
  [{ retention_policy: "permanent" as const }, false],
  [{ is_locked: true }, false],
  [{ value: OLD.value }, false],
  [{ priority: 90 }, true],
  [{ value, ttl_ms: 5_000 }, true],
  [{ is_locked: true, expires_at: "2999-01-01T00:00:00Z" }, true],
])("after %j, whether the memory expires is %s", async (fields, expires) => {
  const { owner, bank } = await setUp();
  await owner.putMemory({ bank, ...OLD });
  expect((await owner.putMemory({ bank, key, ...fields })).expires_at !== null).toBe(expires);
});

test("a repeated fact, a consolidation and a restored version inherit no expiry", async () => {
  const { owner, agent, bank, get } = await setUp();
  const memories = ["fact", "sum", "old", "part"].map((name) => ({ ...OLD, key: name }));
  await owner.writeMemories({ bank, memories });
  await agent.callMemoryTool({ user: "ada", op: "record", scope: "user", key: "fact", content: OLD.value });
  await agent.consolidateMemories({ bank, memory_keys: ["part"], parent_key: "sum", summary: "Cities" });
  await agent.restoreVersion({ bank, id: (await get("old")).id, version: 1 });
  for (const name of ["fact", "sum", "old"]) expect((await get(name)).expires_at).toBeNull();
});

test("a summary stays when the value is only restated, and a primer keeps its title", async () => {
  const { owner, bank } = await setUp();
  await owner.putMemory({ bank, key, value: { a: 1, b: 2 }, summary: "s" });
  expect((await owner.putMemory({ bank, key, value: { b: 2, a: 1 } })).summary).toBe("s");
  await owner.putPrimer({ bank, key: "p", content: "one", summary: "Title" });
  expect((await owner.putPrimer({ bank, key: "p", content: "two" })).summary).toBe("Title");
});

test.each(Object.entries({ ...OWN_WRITES, ...PLAYBOOK_WRITES }))(
  "overviews show a value that %s wrote without a summary",
  async (_name, write) => {
    const fixture = await setUp();
    const { agent, bank } = fixture;
    const overviews = async () =>
      [await agent.getMemoryContext({ bank }), await agent.getMemoryTree({ bank })].map((shown) =>
        JSON.stringify(shown),
      );
    await agent.putMemory({ bank, ...OLD });
    await write(fixture);
    for (const shown of await overviews()) expect(shown).toContain(value);
    await agent.putMemory({ bank, key, summary: "Lima" });
    for (const shown of await overviews()) expect(shown).not.toContain(value);
  },
);

test("a value that a note superseded is recalled once it is stated again", async () => {
  const { owner, agent, bank, get } = await setUp();
  const { id } = await agent.putMemory({ bank, key, value });
  await owner.saveNote({ bank, body: "Ada has moved", supersedes: [id] });
  expect((await agent.putMemory({ bank, key, priority: 60 })).is_withheld).toBe(true);
  expect((await agent.putMemory({ bank, key, value })).is_withheld).toBe(false);
  expect((await get()).is_withheld).toBe(false);
});
