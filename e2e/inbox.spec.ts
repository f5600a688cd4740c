import { createClient } from "@/lib/sdk";
import { undo } from "./support/memories";
import { expect, test } from "./support/test";

test("proposals are accepted, edited and rejected by keyboard, and in bulk", async ({
  page,
  api,
  bank,
  serverUrl,
}) => {
  await api.putMemory({ bank: bank.id, key: "a", value: "lives in Oslo" });
  const { id, key } = await api.createKey({
    name: "suggester",
    permissions: ["memory:propose"],
    banks: [bank.id],
  });
  const memories = [..."abcde"].map((name) => ({
    key: name,
    value: name === "a" ? "lives in Lima" : `fact ${name}`,
  }));
  await createClient({ url: serverUrl, apiKey: key }).writeMemories({ bank: bank.id, memories });
  await api.revokeKey({ id });
  const stored = async () =>
    (await api.listMemories({ bank: bank.id, sort: "key", order: "asc" })).memories.map(({ value }) => value);

  await page.goto(`/inbox?bank=${bank.id}`);
  const cards = page.getByRole("list", { name: "Proposals" }).getByRole("listitem");
  await expect(cards).toHaveCount(5);
  await expect(cards.first()).toContainText("suggester");
  await expect(cards.first().locator("del")).toHaveText("Oslo");
  await expect(cards.first().locator("ins")).toHaveText("Lima");

  await page.keyboard.press("a");
  await expect(cards).toHaveCount(4);
  await page.keyboard.press("e");
  await page.getByLabel("Text to accept").fill("fact b, corrected");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(cards).toHaveCount(3);
  await page.keyboard.press("j");
  await page.keyboard.press("r");
  await expect(cards).toHaveText([/fact c/, /fact e/]);
  expect(await stored()).toEqual(["lives in Lima", "fact b, corrected"]);

  await undo(page, "Rejected 1 proposal");
  await expect(cards).toHaveCount(3);
  await page.getByLabel("Select all").check();
  await page.getByRole("button", { name: "Accept selected" }).click();
  await expect(page.getByText("Nothing to review")).toBeVisible();
  expect(await stored()).toHaveLength(5);
});

test("an accepted note shows its lineage", async ({ page, api, bank }) => {
  const original = await api.saveNote({ bank: bank.id, body: "Deploy on Friday" });
  const { memory_id } = await api.saveNote({
    bank: bank.id,
    body: "Deploy on Monday",
    status: "pending",
    supersedes: [original.id],
  });
  await page.goto(`/inbox?bank=${bank.id}`);
  await page.getByRole("button", { name: "Accept", exact: true }).click();
  await expect(page.getByText("Nothing to review")).toBeVisible();

  await page.goto(`/banks/${bank.id}?memory=${memory_id}&panel=details`);
  await expect(page.getByRole("list", { name: "Lineage" }).getByRole("listitem")).toHaveText([
    /Friday.*Superseded/,
    /Monday.*Current/,
  ]);
});
