import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { freshAccount, freshBank } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";

const DEPLOY = "Deploys go out from the release branch with `make ship`.";
const texts = ({ memories }) => memories.map(({ excerpt }) => excerpt);

describe("search", () => {
  let shop;
  let other;
  const find = (query, more = {}) => shop.owner.searchMemories({ banks: [shop.bank], query, ...more });

  beforeAll(async () => {
    shop = await freshBank();
    const { owner, bank } = shop;
    for (const content of ["Invoices are stored in cents.", DEPLOY, "The linter is Biome."])
      await owner.remember({ banks: [bank], content, run_id: "run" });
    await owner.writeMemories({
      bank,
      memories: [
        { value: "We used to deploy by hand.", is_archived: true },
        { value: "The vault password is rotated monthly.", is_sensitive: true, tier: "longterm" },
        { value: `${"Nothing much happened. ".repeat(200)}The zebras escaped on Friday.` },
      ],
    });
    await owner.putPrimer({ bank, key: "rules", content: "Never squash commits." });
    other = (await owner.createBank({ name: "docs-site" })).id;
    for (const name of ["docs-site", "user-ada", "conversations-of-shop"])
      await owner.writeMemories({
        bank: name,
        memories: [{ value: `The ${name} preview deploys nightly.` }],
      });
  });

  test("a question finds its answer, with no trace and no use", async () => {
    const found = await find("how do we deploy");
    expect(texts(found)).toEqual([DEPLOY]);
    expect(found.memories[0].matched).toContain("Deploys");
    expect((await shop.owner.listTraces({ bank_id: shop.bank })).traces).toEqual([]);
    const { id } = found.memories[0];
    expect(await shop.owner.getMemory({ bank: shop.bank, id })).toMatchObject({
      access_count: 0,
      last_accessed_at: null,
    });
  });

  test("half a word, a typo, a primer, an archived memory and the end of a long one are found too", async () => {
    expect(texts(await find("invo"))).toEqual(["Invoices are stored in cents."]);
    expect(await find("invocies")).toMatchObject({
      memories: [{}],
      notes: [expect.stringContaining("invoices")],
    });
    expect(texts(await find("squash"))).toEqual(["Never squash commits."]);
    expect(texts(await find("how do we deploy?", { scope: "archived" }))).toEqual([
      "We used to deploy by hand.",
    ]);
    expect(texts(await find("deploy", { scope: "all" }))).toEqual([DEPLOY, "We used to deploy by hand."]);
    expect(texts(await find("a zebra escaping"))[0]).toContain("zebras escaped");
  });

  test("exact text, filters and the limit narrow it", async () => {
    expect(texts(await find("how do we deploy", { exact: true }))).toEqual([]);
    expect(texts(await find("KE SHIP`", { exact: true }))).toEqual([DEPLOY]);
    expect((await find("deploy vault", { tier: "longterm" })).memories).toMatchObject([{ tier: "longterm" }]);
    expect(await find("deploy vault", { limit: 1 })).toMatchObject({ memories: [{}], has_more: true });
    await expect(find("deploy", { time_zone: "Mars/Olympus" })).rejects.toMatchObject({ status: 400 });
  });

  test("across banks it leaves out users and captured turns, unless they are named", async () => {
    const banksOf = async (input) =>
      (await shop.owner.searchMemories({ query: "deploy", ...input })).memories.map(({ bank_id }) => bank_id);
    expect((await banksOf({})).sort()).toEqual([shop.bank, other].sort());
    expect(await banksOf({ banks: ["user-ada"], all_banks: true })).toHaveLength(3);
  });

  test.each([false, true])(
    "a sensitive memory is hidden from keys and strangers (exact: %s)",
    async (exact) => {
      await shop.owner.updateBank({ bank: shop.bank, public: true });
      const input = { banks: [shop.bank], query: "vault", scope: "all", exact };
      const { agent } = await shop.newKey({ permissions: ["memory:read"] });
      expect((await shop.owner.searchMemories(input)).memories).toHaveLength(1);
      for (const caller of [agent, shop.anonymous, (await freshAccount()).owner])
        expect((await caller.searchMemories(input)).memories).toEqual([]);
    },
  );
});

test("a memory's context names its conflicts, what replaced it, what is like it and its run", async () => {
  const cairn = await openTestCairn();
  onTestFinished(() => cairn.close());
  const { owner, bank } = await freshBank({ cairn });
  const remember = async (content, more = {}) =>
    (await owner.remember({ banks: [bank], content, ...more })).memories[0];
  const around = async ({ id }) =>
    (await owner.listRelated({ bank, id })).related.map(({ relation, memory }) => [relation, memory.id]);
  const older = await remember("Node version is 18, pinned in .nvmrc", { run_id: "a" });
  const next = await remember("Invoices are stored in cents.", { run_id: "a" });
  const like = await remember("Refunds round invoices to whole cents, with an approver.");
  const newer = await remember("Node version is 22, pinned in .nvmrc");
  await drainJobs(cairn);

  expect(await around(older)).toEqual([
    ["conflicts_newer", newer.id],
    ["after", next.id],
  ]);
  expect(await around(like)).toEqual([["similar", next.id]]);
  const { memories } = await owner.searchMemories({ banks: [bank], query: "node version" });
  expect(memories.map(({ is_outdated }) => is_outdated)).toEqual([false, true]);

  await owner.settleConflict({ bank, older: { id: older.id }, newer: { id: newer.id }, keep: "newer" });
  expect(await around(newer)).toEqual([["replaces", older.id]]);
  const latest = await remember("We are on Bun now.", { replaces: [newer.key] });
  expect(await around(newer)).toContainEqual(["replaced_by", latest.id]);

  await owner.updateMemory({ bank, id: latest.id, priority: 80, is_locked: true });
  const fixed = await owner.correctNote({
    bank,
    id: latest.id,
    value: "We are on Deno now.",
    tier: "longterm",
  });
  expect(fixed).toMatchObject({ priority: 80, is_locked: true, tier: "longterm" });
  expect(texts(await owner.searchMemories({ banks: [bank], query: "Bun Deno" }))).toEqual([fixed.value]);
  await expect(owner.correctNote({ bank, id: latest.id, value: "Again" })).rejects.toMatchObject({
    status: 409,
  });
});

test("the past is filtered by what a memory said in any version", async () => {
  const { owner, bank } = await freshBank();
  const { memories } = await owner.writeMemories({ bank, memories: [{ value: "Oslo" }, { value: "Ghent" }] });
  await owner.updateMemory({ bank, id: memories[0].id, value: "Lima" });
  const past = await owner.viewPast({ bank, at: "2099-01-01T00:00:00Z", search: "oslo" });
  expect(past.memories.map(({ id }) => id)).toEqual([memories[0].id]);
});

test("the list pages by author, last use and times recalled", async () => {
  const { owner, bank, newKey } = await freshBank();
  for (const [key, name, access_count, last_accessed_at] of [
    ["a", "Zed", 2, "2026-01-01T00:00:00Z"],
    ["b", "amp", 0, null],
    ["c", "Cursor", 1, "2026-02-01T00:00:00Z"],
  ]) {
    const { agent } = await newKey({ name });
    await agent.putMemory({ bank, key, value: key, access_count, last_accessed_at });
  }
  for (const [sort, expected] of Object.entries({
    author: "acb",
    access_count: "acb",
    last_accessed_at: "cab",
  })) {
    for (const list of [owner.previewMemories, owner.listMemories]) {
      let [keys, cursor] = ["", undefined];
      do {
        const page = await list({ bank, sort, limit: 1, cursor });
        keys += page.memories[0].key;
        cursor = page.next_cursor;
      } while (cursor);
      expect(keys, sort).toBe(expected);
    }
  }
});
