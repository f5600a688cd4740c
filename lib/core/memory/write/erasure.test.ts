import { createHash } from "node:crypto";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CairnError } from "@/lib/contract/errors";
import { freshAccount, manualClock } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { columnsHolding } from "@/lib/testing/find-text";

const clock = manualClock();
let cairn;
let scenes = 0;

beforeAll(async () => {
  cairn = await openTestCairn({ clock });
});
afterAll(() => cairn.close());

const user = "kim";
const bank = "user-kim";

/** A user's bank, and a marker that is also a credential, so that every way of removing text applies to it. */
async function newScene() {
  const fixture = await freshAccount({ cairn });
  const { owner } = fixture;
  const { agent } = await fixture.newKey();
  const { agent: proposer } = await fixture.newKey({ permissions: ["memory:read", "memory:propose"] });
  const marker = `m${createHash("sha256").update(`${scenes++}`).digest("hex").slice(0, 35)}`;
  await owner.putMemory({ bank, key: "bystander", value: "The clinic opens at nine" });
  await owner.putMemory({ bank: "elsewhere", key: "other", value: "Another clinic" });
  const retries = [];
  /** Sends a request under an Idempotency-Key, to be repeated once the text is gone. */
  const send = (client, name, input) => {
    const options = { idempotencyKey: `request-${retries.length}` };
    retries.push(() => client[name](input, options));
    clock.advance(1);
    return client[name](input, options);
  };
  const text = `The clinic of Doctor Quill uses ghp_${marker} for its records`;
  return { owner, agent, proposer, marker, text, send, retries };
}

/** Each stores the text, and gives its memory's key. */
const PLANTS = {
  put: async ({ send, agent, text }, key) => (await send(agent, "putMemory", { bank, key, value: text })).key,
  batch: async ({ send, agent, text }) =>
    (await send(agent, "writeMemories", { bank, memories: [{ value: { text }, metadata: { text } }] }))
      .memories[0].key,
  tool: async ({ send, agent, text }, key) =>
    (await send(agent, "writeMemory", { bank, key, value: text, summary: text })).key,
  fact: async ({ send, agent, text }, key) => (await send(agent, "setFact", { bank, key, value: text })).key,
  memoryTool: async ({ send, agent, text }, key) =>
    (await send(agent, "callMemoryTool", { user, op: "record", scope: "user", key, content: text })).fact.key,
  remember: async ({ send, agent, text }, run_id) =>
    (await send(agent, "remember", { banks: [bank], content: text, run_id })).memories[0].key,
  proposal: async ({ send, owner, proposer, text }, key) => {
    const { held } = await send(proposer, "writeMemories", { bank, memories: [{ key, value: text }] });
    await send(owner, "decideProposals", {
      bank,
      decision: "accept",
      proposals: [{ id: held[0].proposal_id }],
    });
    return key;
  },
};

/** Each carries a memory's text somewhere else. */
const SPREADS = {
  primer: async ({ owner }) => {
    await owner.putPrimer({ bank, key: "guide", content: "By hand" });
    await owner.refreshPrimer({ bank, key: "guide", query: "clinic" });
    await drainJobs(cairn);
  },
  heldPrimer: async ({ owner }, { key }) => {
    await owner.putPrimer({ bank, key: `guide to ${key}`, content: "" });
    await owner.putMemory({ bank, key: `guide to ${key}`, is_locked: true });
    await owner.refreshPrimer({ bank, key: `guide to ${key}`, query: "records" });
    await drainJobs(cairn);
  },
  retag: ({ send, agent }, { id }) => send(agent, "updateMemory", { bank, id, tags: ["health"] }),
  rewrite: ({ send, agent, text }, { key }) =>
    send(agent, "writeMemory", { bank, key, value: `${text}, still` }),
  read: ({ send, agent }, { key }) => send(agent, "promoteMemory", { bank, key }),
  recall: ({ agent, marker }) => agent.recall({ banks: [bank, "elsewhere"], query: `clinic ${marker}` }),
  load: ({ agent }) => agent.loadContext({ user }),
  propose: ({ send, proposer, text }, { key }) =>
    send(proposer, "writeMemories", { bank, memories: [{ key, value: `${text}!` }] }),
  undo: async ({ send, owner, agent }, { id, key }) => {
    await agent.updateMemory({ bank, id, value: "Overwritten" }, { runId: `run of ${key}` });
    await send(owner, "rollBack", { bank, run_id: `run of ${key}` });
  },
};

const each = (remove) => async (scene, planted) => {
  for (const memory of planted) await remove(scene, memory);
};
const REMOVALS = {
  delete: each(({ owner }, { id }) => owner.deleteMemory({ bank, id })),
  deleteMany: ({ owner }, planted) => owner.deleteMemories({ bank, ids: planted.map(({ id }) => id) }),
  expire: async ({ owner }, planted) => {
    await owner.updateMemories({ bank, memories: planted.map(({ id }) => ({ id, ttl_ms: 1 })) });
    clock.advance(2);
    await owner.runRetention({ bank, processor: "expiry" });
    await drainJobs(cairn);
  },
  scrub: each(({ owner }, { id }) => owner.scrubCredentials({ bank, source: "memory", id })),
  markSensitive: each(({ owner }, { id }) => owner.updateMemory({ bank, id, is_sensitive: true })),
  eraseUser: ({ owner }) => owner.eraseUser({ user }),
};

/** Where a sensitive memory itself is kept, for those who may read it. */
const OWN_COLUMNS = /^public\.(memories|user_memory|memory_versions|passages|postings|mentions|proposals)\./;

async function everyReply({ owner, agent, retries }, isSensitive) {
  const reader = isSensitive ? agent : owner;
  const requests = [
    ...retries,
    () => reader.listMemories({ bank, scope: "all" }),
    () => reader.searchEntries({ bank, scope: "all" }),
    () => reader.recall({ banks: [bank], query: "clinic", primers: ["guide"] }),
    () => reader.loadContext({ user }),
    () => reader.listActivity({ bank }),
    () => reader.listEntities({ bank }),
    () => reader.listTraceSteps({ user }),
    () => owner.listPrimers({ bank }),
    () => owner.searchEntries({ bank, history_key: "guide" }),
    () => owner.listTraces({}),
    ...(isSensitive ? [] : [() => owner.listProposals({})]),
  ];
  const replies = [];
  for (const request of requests) {
    replies.push(
      await request().catch((error) => {
        if (error instanceof CairnError && ["not_found", "conflict"].includes(error.code))
          return error.toJSON();
        throw error;
      }),
    );
  }
  return JSON.stringify(replies);
}

const plan = fc.array(
  fc.record({
    plant: fc.constantFrom(...Object.keys(PLANTS)),
    spreads: fc.shuffledSubarray(Object.keys(SPREADS), { minLength: 3 }),
  }),
  { minLength: 1, maxLength: 2 },
);

test.each(Object.keys(REMOVALS).map((removal, index) => [removal, index] as const))(
  "after %s, a marker planted by any route is in no table and no reply",
  async (removal, seed) => {
    const property = fc.asyncProperty(plan, async (steps) => {
      const scene = await newScene();
      const planted = [];
      for (const [index, { plant, spreads }] of steps.entries()) {
        const key = await PLANTS[plant](scene, `key-${index}`);
        const memory = await scene.owner.getMemoryByKey({ bank, key });
        planted.push(memory);
        for (const spread of spreads) await SPREADS[spread](scene, memory);
      }
      expect(await columnsHolding(cairn, scene.marker)).toContain("public.memories.value");

      await REMOVALS[removal](scene, planted);
      const isSensitive = removal === "markSensitive";
      expect(await everyReply(scene, isSensitive)).not.toContain(scene.marker);
      const columns = await columnsHolding(cairn, scene.marker);
      expect(columns.filter((column) => !(isSensitive && OWN_COLUMNS.test(column)))).toEqual([]);
    });
    await fc.assert(property, { seed, numRuns: 3, endOnFailure: true });
  },
  120_000,
);

test.each(["deleteMessages", "deleteThread"])(
  "after %s, a message is in no table and no reply",
  async (removal) => {
    const scene = await newScene();
    const { owner, agent, send, text, marker } = scene;
    const { id: thread_id } = await owner.createThread({ bank });
    await send(agent, "saveMessages", {
      bank,
      thread_id,
      messages: [{ id: "m1", role: "user", content: text }],
    });
    await send(agent, "saveMessages", {
      bank,
      thread_id,
      messages: [{ id: "m2", role: "user", content: "Kept" }],
    });
    await owner[removal]({ bank, thread_id, ...(removal === "deleteMessages" && { ids: ["m1"] }) });

    const replies = await everyReply(scene, false);
    expect(replies).not.toContain(marker);
    expect(replies.includes("Kept")).toBe(removal === "deleteMessages");
    expect(await columnsHolding(cairn, marker)).toEqual([]);
  },
);

test("a retry does not show a memory that has expired but is not yet swept", async () => {
  const scene = await newScene();
  await scene.send(scene.agent, "putMemory", { bank, key: "brief", value: scene.text, ttl_ms: 10 });
  expect(await everyReply(scene, false)).toContain(scene.marker);
  clock.advance(10);
  expect(await everyReply(scene, false)).not.toContain(scene.marker);
});
