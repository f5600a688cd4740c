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
  const pairs = page.getByRole("list", { name: "Near-duplicates" }).getByRole("listitem");
  await expect(pairs).toHaveCount(1);

  await page.getByRole("button", { name: "Keep this one: seat-again" }).click();
  await expect(page.getByText("No near-duplicates")).toBeVisible();
  expect(await stored("seat")).toMatchObject({ is_archived: true });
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

  await page.goto(`/banks/${bank.id}/health?view=credentials`);
  await page.getByRole("button", { name: "Scrub", exact: true }).click();
  await page.getByRole("button", { name: "Scrub for good" }).click();
  await expect(page.getByText("No credentials found")).toBeVisible();
  expect(await api.getMemoryByKey({ bank: bank.id, key: "ci" })).toMatchObject({
    value: "CI signs in with [redacted:github]",
  });
  await page.getByRole("radio", { name: "Refuse" }).click();
  await expect(page.getByText("It fails, and nothing is stored.")).toBeVisible();
  await expect(api.putMemory({ bank: bank.id, key: "ci", value })).rejects.toThrow("refused");

  await page.getByRole("tab", { name: "Empty queries" }).click();
  await page.getByRole("button", { name: "Write the memory" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.getByRole("button", { name: "Write the memory" }).click();
  await page.getByLabel("What agents should recall").fill("Use Basecamp");
  await page.getByRole("button", { name: "Create memory" }).click();
  await expect(page.getByText("No query keeps coming up empty")).toBeVisible();
  expect((await api.recall(question)).results).toHaveLength(1);
});
