import { button, toastOf } from "./support/memories";
import { itemsOf, openItem } from "./support/queue";
import { expect, test } from "./support/test";

test("duplicates are merged, and the merge is undone", async ({ page, api, bank }) => {
  const memories = [
    { key: "seat", value: "Ada prefers window seats on long flights", tags: ["travel"] },
    { key: "seat-again", value: "Ada always prefers window seats on long flights" },
    { key: "tea", value: "likes tea" },
    { key: "coffee", value: "likes coffee" },
  ];
  await api.writeMemories({ bank: bank.id, memories });
  const stored = (key: string) => api.getMemoryByKey({ bank: bank.id, key });
  await page.goto(`/banks/${bank.id}/health`);
  const pairs = itemsOf(page);
  await expect(pairs).toHaveCount(1);

  await button(page, "Keep the newer").click();
  await expect(toastOf(page, "Kept seat-again")).toBeVisible();
  expect(await stored("seat")).toMatchObject({ is_archived: true });
  expect(await stored("seat-again")).toMatchObject({ tags: ["travel"] });
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(pairs).toHaveCount(1);
  expect(await stored("seat-again")).toMatchObject({ tags: [] });
});

test("a credential is scrubbed, the policy is set, and a missing memory is written", async ({
  page,
  api,
  bank,
}) => {
  const value = `CI signs in with ghp_${"a1".repeat(18)}`;
  const question = { banks: [bank.id], query: "Which wifi network?" };
  await api.putMemory({ bank: bank.id, key: "ci", value });
  await api.recall(question);
  await api.recall(question);

  await page.goto(`/banks/${bank.id}/health`);
  await expect(openItem(page)).toContainText("CI signs in with [redacted:github]");
  await page.getByRole("button", { name: "Scrub", exact: true }).click();
  await page.getByRole("button", { name: "Scrub for good" }).click();
  await expect(toastOf(page, "Revoke the credential")).toBeVisible();
  expect(await api.getMemoryByKey({ bank: bank.id, key: "ci" })).toMatchObject({
    value: "CI signs in with [redacted:github]",
  });
  await page.goto(`/banks/${bank.id}/settings`);
  await page.getByRole("radio", { name: "Refuse" }).click();
  await expect(page.getByText("It fails, and nothing is stored.")).toBeVisible();
  await expect(api.putMemory({ bank: bank.id, key: "ci", value })).rejects.toThrow("refused");

  await page.goto(`/banks/${bank.id}/health`);
  await page.getByRole("radio", { name: "Empty queries" }).click();
  await page.getByRole("button", { name: "Write the memory" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.getByRole("button", { name: "Write the memory" }).click();
  await page.getByLabel("What agents should recall").fill("Use Basecamp");
  await page.getByRole("button", { name: "Create memory" }).click();
  await expect(page.getByText("No query keeps coming up empty")).toBeVisible();
  expect((await api.recall(question)).results).toHaveLength(1);
});
