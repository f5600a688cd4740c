import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { freshAccount, freshBank, testClient } from "@/lib/testing";

async function setUp() {
  const fixture = await freshBank();
  const { cairn, account, bank } = fixture;
  /** Makes one request as the owner, and gives the selector that rolls it back. */
  async function done(change) {
    const requestId = randomUUID();
    await change(testClient(cairn, { type: "account", id: account.id }, { requestId }));
    return { bank, request_id: requestId };
  }
  return { ...fixture, done };
}

test("a dismissal is rolled back, and so is that rollback", async () => {
  const { owner, bank, done } = await setUp();
  const value = "Ada prefers window seats on long flights";
  await owner.writeMemories({ bank, memories: [{ value }, { value }] });
  const pairs = async () => (await owner.findDuplicates({ bank })).pairs;
  const [{ finding_id }] = await pairs();
  const dismissal = await done((client) => client.dismissFinding({ bank, finding_id }));

  await owner.rollBack({ ...dismissal, dry_run: true });
  expect(await pairs()).toHaveLength(0);
  const { rollback_id } = await owner.rollBack(dismissal);
  expect(await pairs()).toHaveLength(1);
  await owner.rollBack({ bank, request_id: rollback_id });
  expect(await pairs()).toHaveLength(0);
});

test("a share is rolled back only by its request, by who may share, and if it has not changed since", async () => {
  const { owner, account, bank, done, newKey } = await setUp();
  const guest = await freshAccount();
  const { email, id: account_id } = guest.account;
  const roles = async () => (await owner.listShares({ bank })).shares.map(({ role }) => role);
  await owner.shareBank({ bank, email, role: "reader" });
  const promotion = await done((client) => client.shareBank({ bank, email, role: "writer" }));
  expect(await guest.owner.rollBack(promotion)).toMatchObject({ warnings: [expect.stringMatching(/owner/)] });
  const removal = await done((client) => client.unshareBank({ bank, account_id }));

  const { agent } = await newKey({ permissions: ["memory:read", "memory:write", "memory:review"] });
  await agent.rollBack(removal);
  await owner.rollBack({ bank, account_id: account.id });
  expect(await owner.rollBack(promotion)).toMatchObject({
    warnings: [expect.stringMatching(/changed again/)],
  });
  expect(await roles()).toEqual([]);

  await owner.rollBack(removal);
  expect(await roles()).toEqual(["writer"]);
  await owner.rollBack(promotion);
  expect(await roles()).toEqual(["reader"]);
});
