import { expect, test } from "vitest";
import { similarityOf, wordingOf } from "@/lib/core/recall/pairs/judge/wording";
import { freshBank } from "@/lib/testing";
import { transferClient } from "@/lib/testing/transfer";

test.each([
  ["Ada likes green tea", "ada likes green tea.", true],
  ["The user prefers dark mode in the editor", "User prefers dark mode in their editor", true],
  [
    "Deploys run from the main branch every night",
    "Deploys always run from the main branch every night",
    true,
  ],
  ["用户喜欢喝绿茶", "用户喜欢喝绿茶。", true],
  ["likes tea", "likes coffee", false],
  [
    "Ada really likes to drink hot tea every morning before work",
    "Ada really likes to drink hot coffee every morning before work",
    false,
  ],
  ["Ada is allergic to peanuts", "Ada isn't allergic to peanuts", false],
  ["The staging server listens on port 8080", "The staging server listens on port 8081", false],
  ["Ada manages Bob", "Bob manages Ada", false],
  ["he is in", "she is out", false],
])("%s / %s: %s", (a, b, expected) => {
  expect(similarityOf(wordingOf(a), wordingOf(b)) > 0).toBe(expected);
});

test("duplicates are found among look-alikes, and merged or dismissed", async () => {
  const { owner, bank, newKey } = await freshBank();
  await owner.putMemory({
    bank,
    key: "first",
    value: "Ada prefers window seats on long flights",
    tags: ["travel"],
    tier: "longterm",
  });
  const orders = Array.from({ length: 998 }, (_, n) => ({
    value: `Order ${n} was shipped to the warehouse`,
  }));
  await owner.writeMemories({
    bank,
    memories: [...orders, { key: "dark", value: true }, { key: "beta", value: true }],
  });
  await owner.putMemory({
    bank,
    key: "second",
    value: "Ada prefers the window seat on long flights.",
    is_sensitive: true,
  });

  const { pairs, scanned } = await owner.findDuplicates({ bank });
  expect([scanned, pairs]).toMatchObject([1_002, [{ older: { key: "first" }, newer: { key: "second" } }]]);
  expect((await (await newKey()).agent.findDuplicates({ bank })).pairs).toEqual([]);
  const [{ finding_id, older, newer }] = pairs;
  await owner.dismissFinding({ bank, finding_id });
  expect((await owner.findDuplicates({ bank })).pairs).toEqual([]);
  await owner.restoreFinding({ bank, finding_id });
  expect((await owner.findDuplicates({ bank })).pairs).toHaveLength(1);

  const keep = { id: newer.id };
  await expect(
    owner.mergeDuplicates({ bank, keep, archive: { id: older.id, if_version: 9 } }),
  ).rejects.toMatchObject({ code: "version_conflict" });
  expect(await owner.mergeDuplicates({ bank, keep, archive: { id: older.id } })).toMatchObject({
    kept: { tags: ["travel"], tier: "longterm" },
    archived: { is_archived: true },
  });
  // The other way round would leave neither.
  await expect(owner.mergeDuplicates({ bank, keep: { id: older.id }, archive: keep })).rejects.toMatchObject({
    code: "conflict",
  });
  expect((await owner.findDuplicates({ bank })).pairs).toEqual([]);
});

test("stale means old and unused, and not locked", async () => {
  const { owner, bank, cairn, account } = await freshBank();
  const old = { updated_at: "2020-01-01T00:00:00Z", created_at: "2020-01-01T00:00:00Z" };
  const records = [
    { key: "scratch", value: "one", tier: "working", ...old },
    { key: "used", value: "zebra", tier: "working", ...old },
    { key: "fresh", value: "two", tier: "working" },
    { key: "locked", value: "three", is_locked: true, ...old },
    { key: "forgotten", value: "four", ...old },
    { key: "ignored", value: "five", ...old },
  ];
  await transferClient(cairn, { type: "account", id: account.id }, bank).load(JSON.stringify(records));
  await owner.recall({ banks: [bank], query: "zebra" });

  expect(await owner.listStaleMemories({ bank })).toMatchObject({ memories: [{ key: "scratch" }], total: 1 });
  const request = { bank, reason: "never_recalled", limit: 1 } as const;
  const first = await owner.listStaleMemories(request);
  const second = await owner.listStaleMemories({ ...request, cursor: first.next_cursor! });
  expect([...first.memories, ...second.memories].map(({ key }) => key).sort()).toEqual([
    "forgotten",
    "ignored",
  ]);
});

test("a query is listed while it keeps recalling nothing", async () => {
  const { owner, bank, newKey } = await freshBank();
  const listed = async () => (await owner.listEmptyQueries({ bank })).queries;
  for (const query of ["Wifi name?", "wifi  name", "asked once"])
    await owner.recall({ banks: [bank], query });
  const queries = await listed();
  expect(queries).toMatchObject([{ query: "Wifi name?", count: 2 }]);
  expect((await (await newKey()).agent.listEmptyQueries({ bank })).queries).toEqual([]);

  await owner.dismissFinding({ bank, finding_id: queries[0].finding_id });
  expect(await listed()).toEqual([]);
  await owner.restoreFinding({ bank, finding_id: queries[0].finding_id });
  expect(await listed()).toHaveLength(1);
  await owner.writeMemories({ bank, memories: [{ value: "It is Basecamp", summary: "Wifi name?" }] });
  await owner.recall({ banks: [bank], query: "wifi name" });
  expect(await listed()).toEqual([]);
});

test("a merge never shortens the life of a fact", async () => {
  const { owner, bank } = await freshBank();
  const value = "Ada prefers window seats";
  const brief = await owner.putMemory({ bank, key: "brief", value, ttl_ms: 60_000 });
  const lasting = await owner.putMemory({ bank, key: "lasting", value, retention_policy: "permanent" });
  const { kept } = await owner.mergeDuplicates({ bank, keep: { id: brief.id }, archive: { id: lasting.id } });
  expect(kept).toMatchObject({ expires_at: null, retention_policy: "permanent" });
});
