// Each row stands for one guard inside an operation, which the checks of every operation's permission do not reach.
import { describe, expect, test } from "vitest";
import { freshAccount, freshBank, testClient } from "@/lib/testing";
import { transferClient } from "@/lib/testing/transfer";

const SECRET = "zebra-7731";
const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;
const PAST = "2020-01-01T00:00:00Z";
const user = "ada";

/** A user's bank with two memories, and a key of its owner. */
async function scene(limits) {
  const fixture = await freshBank({ name: "user-ada" });
  const { owner, bank, newKey } = fixture;
  const { memories } = await owner.writeMemories({
    bank,
    memories: [
      { key: "city", value: "Lives in Oslo" },
      { key: "diet", value: "Is vegetarian" },
    ],
  });
  const { agent, token, id } = await newKey({ permissions: ["full"], ...limits });
  return { ...fixture, agent, token, keyId: id, city: memories[0].id, diet: memories[1].id };
}

/** A row is what is tried, the key's limits, and a function that tries it. */
function refusals(code, rows) {
  test.each(rows)(`%s is refused as ${code}`, async (_name, limits, attempt) => {
    await expect(attempt(await scene(limits))).rejects.toMatchObject({ code });
  });
}

const threadIn = async ({ owner, bank }) => ({ bank, thread_id: (await owner.createThread({ bank })).id });
const sessionBank = async ({ owner }) => (await owner.putSession({ user, session: "trip" })).bank_id;
const lock = ({ owner, bank, city }) => owner.updateMemory({ bank, id: city, is_locked: true });

describe("with a key that protects history", () => {
  const limits = { protect_history: true };
  refusals("forbidden", [
    ["scrubbing", limits, (s) => s.agent.scrubCredentials({ bank: s.bank, source: "memory", id: s.city })],
    ["setting a bank's retention", limits, (s) => s.agent.setRetention({ bank: s.bank, rules: {} })],
    ["setting the default retention", limits, (s) => s.agent.setDefaultRetention({ rules: {} })],
    ["running retention", limits, (s) => s.agent.runRetention({ bank: s.bank })],
    ["deleting a thread", limits, async (s) => s.agent.deleteThread(await threadIn(s))],
    [
      "deleting messages",
      limits,
      async (s) => s.agent.deleteMessages({ ...(await threadIn(s)), ids: ["m"] }),
    ],
  ]);
});

describe("without a second permission that the operation needs", () => {
  const only = (...permissions) => ({ permissions });
  const revokeOwn = (s) => s.agent.revokeAndRollBack({ id: s.keyId, dry_run: true });
  refusals("forbidden", [
    ["rolling back", only("memory:review"), (s) => s.agent.rollBack({ bank: s.bank, after: PAST })],
    ["revoking and rolling back unread", only("key:manage", "memory:review"), revokeOwn],
    ["revoking and rolling back unreviewed", only("key:manage", "memory:read"), revokeOwn],
    [
      "scrubbing",
      only("memory:read", "memory:review", "bank:manage"),
      (s) => s.agent.scrubCredentials({ bank: s.bank, source: "memory", id: s.city }),
    ],
    [
      "locking",
      only("memory:write"),
      (s) => s.agent.updateMemory({ bank: s.bank, id: s.city, is_locked: true }),
    ],
    [
      "creating a locked memory",
      only("memory:write"),
      (s) => s.agent.putMemory({ bank: s.bank, key: "new", value: 1, is_locked: true }),
    ],
    [
      "a sensitive recall",
      only("memory:read"),
      (s) => s.agent.recall({ query: "city", include_sensitive: true }),
    ],
    [
      "a sensitive context",
      only("memory:read"),
      (s) => s.agent.loadContext({ user, include_sensitive: true }),
    ],
  ]);
});

describe("with a key whose changes to facts need a review", () => {
  const limits = { tool_policy: { record: "allow", update: "review", forget: "review" } };
  refusals("forbidden", [
    ["erasing the user", limits, (s) => s.agent.eraseUser({ user })],
    [
      "a merge, which cannot be held,",
      limits,
      (s) => s.agent.mergeDuplicates({ bank: s.bank, keep: { id: s.city }, archive: { id: s.diet } }),
    ],
    [
      "changing a note's status",
      { ...limits, permissions: ["memory:write"] },
      async ({ agent, bank }) =>
        agent.setNoteStatus({
          bank,
          id: (await agent.saveNote({ bank, body: "Tea" })).id,
          status: "rejected",
        }),
    ],
  ]);
});

describe("on a version that is out of date", () => {
  const stale = (id) => ({ id, if_version: 7 });
  const merge = (s, keep, archive) => s.agent.mergeDuplicates({ bank: s.bank, keep, archive });
  const settle = (s, older, newer) => s.agent.settleConflict({ bank: s.bank, older, newer, keep: "both" });
  refusals("version_conflict", [
    ["a delete", {}, (s) => s.agent.deleteMemory({ bank: s.bank, ...stale(s.city) })],
    ["a restore", {}, (s) => s.agent.restoreVersion({ bank: s.bank, ...stale(s.city), version: 1 })],
    ["a merge into it", {}, (s) => merge(s, stale(s.city), { id: s.diet })],
    ["a merge of it", {}, (s) => merge(s, { id: s.city }, stale(s.diet))],
    ["settling the older of a pair", {}, (s) => settle(s, stale(s.city), { id: s.diet })],
    ["settling the newer of a pair", {}, (s) => settle(s, { id: s.city }, stale(s.diet))],
    [
      "keeping a session's fact over it",
      {},
      async (s) => {
        const { id } = await s.owner.putMemory({ bank: await sessionBank(s), key: "city", value: "Lima" });
        return s.agent.keepForUser({ user, session: "trip", ...stale(id) });
      },
    ],
    [
      "rejecting a proposal",
      { permissions: ["memory:propose"] },
      async ({ agent, owner, bank }) => {
        const { held } = await agent.writeMemories({ bank, memories: [{ key: "city", value: "Lima" }] });
        return owner.decideProposals({ bank, decision: "reject", proposals: [stale(held[0].proposal_id)] });
      },
    ],
  ]);
});

describe("past a size limit", () => {
  const query = "q".repeat(40_000);
  const metadata = { text: "m".repeat(1_100_000) };
  refusals("too_large", [
    ["a list's search", {}, (s) => s.agent.listMemories({ bank: s.bank, search: query })],
    ["a document search", {}, (s) => s.agent.listTaggedMemories({ bank: s.bank, search: query })],
    ["a note search", {}, (s) => s.agent.searchNotes({ namespace_kind: "user", query })],
    ["a recall", {}, (s) => s.agent.recall({ banks: [s.bank], query })],
    ["a context's query", {}, (s) => s.agent.loadContext({ user: "nobody", query })],
    ["a check", {}, (s) => s.agent.saveChecks({ bank: s.bank, checks: [{ query, expected: ["city"] }] })],
    ["a profile", {}, (s) => s.agent.putBankProfile({ bank: s.bank, profile: metadata })],
    ["a thread", {}, (s) => s.agent.createThread({ bank: s.bank, metadata })],
    [
      "a message",
      {},
      async (s) =>
        s.agent.saveMessages({
          ...(await threadIn(s)),
          messages: [{ role: "user", content: metadata.text }],
        }),
    ],
  ]);
  const tags = (prefix) => Array.from({ length: 40 }, (_, n) => `${prefix}${n}`);
  refusals("invalid_input", [
    [
      "a parent's key",
      {},
      (s) => s.agent.updateMemory({ bank: s.bank, id: s.city, parent_key: "p".repeat(600) }),
    ],
    [
      "a sum of tags",
      {},
      (s) =>
        s.agent.updateMemories({
          bank: s.bank,
          memories: [{ id: s.city, tags: tags("a"), add_tags: tags("b") }],
        }),
    ],
    [
      "a run's id",
      {},
      (s) => s.agent.putMemory({ bank: s.bank, key: "k", value: 1 }, { runId: "r".repeat(600) }),
    ],
    [
      "a count of words",
      {},
      (s) => s.agent.searchNotes({ namespace_kind: "user", query: ["a", "b", "c"].flatMap(tags).join(" ") }),
    ],
  ]);
});

describe("on a session's bank, which follows its user's", () => {
  refusals("invalid_input", [
    ["making it public", {}, async (s) => s.agent.updateBank({ bank: await sessionBank(s), public: true })],
    ["setting retention", {}, async (s) => s.agent.setRetention({ bank: await sessionBank(s), rules: {} })],
    [
      "sharing it",
      {},
      async (s) =>
        s.agent.shareBank({
          bank: await sessionBank(s),
          email: (await freshAccount()).account.email,
          role: "reader",
        }),
    ],
  ]);
});

describe("beyond a key's limits", () => {
  refusals("forbidden", [
    [
      "giving a bank to another user",
      { user },
      (s) => s.agent.updateBank({ bank: s.bank, name: "user-bob" }),
    ],
    ["reading the account's activity", { user }, (s) => s.agent.listAccountActivity({})],
  ]);
  refusals("not_found", [
    [
      "reading another key's proposal",
      { permissions: ["memory:write"] },
      async ({ agent, newKey, bank }) => {
        const proposer = await newKey({ permissions: ["memory:propose"] });
        const { held } = await proposer.agent.writeMemories({ bank, memories: [{ value: "Tea" }] });
        return agent.getProposal({ bank, id: held[0].proposal_id });
      },
    ],
    [
      "a recall of another user's name",
      { user },
      (s) => s.agent.recall({ banks: ["user-bob"], query: "city" }),
    ],
    [
      "revoking and rolling back another account's key",
      {},
      async (s) => s.agent.revokeAndRollBack({ id: (await scene({})).keyId, dry_run: true }),
    ],
    ["revoking another account's key", {}, async (s) => s.agent.revokeKey({ id: (await scene({})).keyId })],
  ]);
  refusals("invalid_input", [
    ["a key that has already expired", {}, (s) => s.owner.createKey({ name: "late", expires_at: PAST })],
    ["moving an expiry into the past", {}, (s) => s.owner.updateKey({ id: s.keyId, expires_at: PAST })],
  ]);
});

describe("on a locked memory", () => {
  refusals("locked", [
    [
      "an agent's link that would make it sensitive with another",
      {},
      async (s) => {
        await lock(s);
        return s.agent.addLink({ bank: s.bank, id: s.city, type: "derived_from", to_id: s.diet });
      },
    ],
  ]);

  refusals("held_for_review", [
    [
      "a write that names the lock, by a key that may not review,",
      { permissions: ["memory:write"] },
      async (s) => {
        await lock(s);
        return s.agent.putMemory({ bank: s.bank, key: "city", value: "Lima", is_locked: true });
      },
    ],
  ]);

  test("a program's rollback in the same process leaves it as a conflict", async () => {
    const fixture = await scene({});
    const { cairn, account, owner, bank, city } = fixture;
    await lock(fixture);
    await owner.updateMemory({ bank, id: city, value: "Lives in Lima" }, { runId: "correction" });
    const program = testClient(cairn, { type: "account", id: account.id }, { surface: "library" });
    expect(await program.rollBack({ bank, run_id: "correction" })).toMatchObject({
      changed: [],
      conflicts: ["city"],
    });
  });
});

describe("a key that may not read sensitive memories", () => {
  const limits = { permissions: ["memory:write", "memory:review", "bank:manage"] };
  const hide = (s, id) => s.owner.updateMemory({ bank: s.bank, id, is_sensitive: true });

  async function hiddenFact({ owner }) {
    const call = { user, op: "record", scope: "user", key: SECRET, content: SECRET, is_sensitive: true };
    await owner.callMemoryTool(call);
  }
  async function hiddenNote(s) {
    await hide(s, (await s.owner.saveNote({ bank: s.bank, body: SECRET })).memory_id);
  }
  async function hiddenProposal({ newKey, bank }) {
    const { agent } = await newKey({ permissions: ["memory:propose"] });
    await agent.writeMemories({
      bank,
      memories: [{ key: SECRET, value: `${SECRET} ${TOKEN}`, is_sensitive: true }],
    });
  }
  async function noteOverHidden(s) {
    const { id } = await s.owner.putMemory({ bank: s.bank, key: "old", value: SECRET });
    await s.owner.saveNote({ bank: s.bank, body: "Newer", status: "pending", supersedes: [id] });
    await hide(s, id);
  }
  async function onceHidden(s) {
    const { id } = await s.owner.putMemory({ bank: s.bank, key: "was", value: SECRET, is_sensitive: true });
    await s.owner.updateMemory({ bank: s.bank, id, value: "Harmless", is_sensitive: false });
  }

  test.each([
    ["all facts", hiddenFact, (client) => client.listAllFacts({})],
    ["recent changes", hiddenFact, (client) => client.listRecentChanges({})],
    ["a user's trace", hiddenFact, (client) => client.listTraceSteps({ user })],
    ["a user's export", hiddenFact, (client) => client.exportUser({ user })],
    ["an export's proposals", hiddenProposal, (client) => client.exportUser({ user })],
    ["notes", hiddenNote, (client, bank) => client.listNotes({ bank })],
    ["the inbox", hiddenProposal, (client) => client.listProposals({})],
    ["what a proposed note supersedes", noteOverHidden, (client) => client.listProposals({})],
    ["the scan for credentials", hiddenProposal, (client, bank) => client.findCredentials({ bank })],
    ["activity", onceHidden, (client, bank) => client.listActivity({ bank })],
  ])("finds none in %s", async (_where, plant, read) => {
    const fixture = await scene(limits);
    await plant(fixture);
    expect(JSON.stringify(await read(fixture.owner, fixture.bank))).toContain(SECRET);
    expect(JSON.stringify(await read(fixture.agent, fixture.bank))).not.toContain(SECRET);
  });

  test("does not count them, link to them or learn one by repeating it", async () => {
    const fixture = await scene(limits);
    const { cairn, agent, token, bank, city } = fixture;
    await hide(fixture, city);
    expect((await agent.listBanks({ counts: true })).banks[0].counts.contextual).toBe(1);
    expect((await agent.listUsers({})).users[0].facts).toBe(1);
    expect((await agent.loadContext({ user })).left_out).toEqual([]);
    const repeat = { user, op: "record", scope: "user", key: "city", content: "Lives in Oslo" };
    expect((await agent.callMemoryTool({ ...repeat, key: undefined })).fact).toBeNull();

    const file = JSON.stringify({ type: "relation", from: "diet", to: "city", relationType: "near" });
    await transferClient(cairn, { type: "key", token }, bank).load(file);
    expect((await fixture.owner.listLinks({ bank, id: city })).links).toEqual([]);
  });

  test("is not shown one in a preview of retention, or as it was while it was sensitive", async () => {
    const fixture = await scene(limits);
    const { cairn, owner, agent, bank, city } = fixture;
    const { updated_at: at } = await hide(fixture, city);
    await cairn.database.pool.query("update memories set updated_at = $1 where bank_id = $2", [PAST, bank]);
    const { effects } = await agent.previewRetention({ bank, rules: { contextual_age_days: 1 } });
    expect(effects[0].items.map(({ label }) => label)).toEqual(["diet"]);

    await owner.updateMemory({ bank, id: city, value: "Harmless", is_sensitive: false });
    expect(JSON.stringify(await owner.viewPast({ bank, at }))).toContain("Oslo");
    expect(JSON.stringify(await agent.viewPast({ bank, at }))).not.toContain("Oslo");
  });

  test("can neither scrub nor roll back a sensitive proposal", async () => {
    const fixture = await scene(limits);
    const { owner, agent, bank } = fixture;
    await hiddenProposal(fixture);
    const [{ id }] = (await owner.listProposals({})).proposals;
    await expect(agent.scrubCredentials({ bank, source: "proposal", id })).rejects.toMatchObject({
      status: 404,
    });
    expect((await agent.rollBack({ bank, after: PAST, dry_run: true })).others).toEqual([]);
  });
});

test("a key that may not review finds no credential in another's proposal", async () => {
  const { owner, agent, newKey, bank } = await scene({ permissions: ["memory:read"] });
  const proposer = await newKey({ permissions: ["memory:propose"] });
  await proposer.agent.writeMemories({ bank, memories: [{ key: SECRET, value: TOKEN }] });
  expect(JSON.stringify(await owner.findCredentials({ bank }))).toContain(SECRET);
  expect(JSON.stringify(await agent.findCredentials({ bank }))).not.toContain(SECRET);
});

test("a bank that refuses credentials refuses one in an imported thread's title", async () => {
  const { cairn, owner, token, bank } = await scene({});
  await owner.createThread({ bank, title: TOKEN });
  const transfer = transferClient(cairn, { type: "key", token }, bank);
  await owner.createBank({ name: "strict" });
  await owner.setCredentialPolicy({ bank: "strict", policy: "refuse" });
  await expect(transfer.load(await transfer.dump(), { bank: "strict" })).rejects.toThrow(/credential/);
});

test("someone who may only read a shared bank has none of its proposals in their inbox", async () => {
  const { owner, bank } = await scene({});
  const reader = await freshAccount();
  await owner.shareBank({ bank, email: reader.account.email, role: "reader" });
  await owner.saveNote({ bank, body: "Tea", status: "pending" });
  expect(await reader.owner.countProposals({})).toEqual({ pending: 0 });
});

test("a rollback does not bring back a credential that the bank refuses", async () => {
  const { owner, bank, city } = await scene({});
  await owner.updateMemory({ bank, id: city, value: TOKEN });
  await owner.updateMemory({ bank, id: city, value: "Removed" }, { runId: "tidy" });
  await owner.setCredentialPolicy({ bank, policy: "refuse" });
  await expect(owner.rollBack({ bank, run_id: "tidy" })).rejects.toThrow(/credential/);
});

test("a key that may not review cannot put another's name to the history that it imports", async () => {
  const { cairn, owner, token, keyId, bank, city } = await scene({ permissions: ["memory:write"] });
  await owner.updateMemory({ bank, id: city, value: "Lives in Lima" });
  const transfer = transferClient(cairn, { type: "key", token }, bank);
  await transfer.load(await transfer.dump(), { bank: "copy" });
  const { versions } = await owner.listVersions({ bank: "copy", id: city });
  expect(new Set(versions.map(({ author }) => author.id))).toEqual(new Set([keyId]));
});

test("an admin's key that is limited to a user cannot read the instance's status", async () => {
  const { agent } = await (await freshAccount({ role: "admin" })).newKey({ permissions: ["full"], user });
  await expect(agent.getStatus({})).rejects.toMatchObject({ code: "forbidden" });
});

test("a disabled account is refused, by sign-in and by key", async () => {
  const { account, owner, agent } = await scene({});
  await (await freshAccount({ role: "admin" })).owner.updateAccount({ id: account.id, disabled: true });
  for (const client of [owner, agent]) await expect(client.listBanks({})).rejects.toThrow(/disabled/);
});
