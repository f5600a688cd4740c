import { createClient } from "@/lib/sdk";
import { button, keysOf, openMemory, toastOf, undo, valueBox } from "./support/memories";
import { openItem } from "./support/queue";
import { expect, test, uniqueName } from "./support/test";

test("of three archived memories, the one that an agent has since written stays and is named", async ({
  page,
  api,
  bank,
}) => {
  await api.writeMemories({ bank: bank.id, memories: [..."abc"].map((key) => ({ key, value: "old" })) });
  const stored = async () =>
    (await api.listMemories({ bank: bank.id, sort: "key", order: "asc" })).memories.map(({ value }) => value);
  await page.goto(`/banks/${bank.id}`);
  for (const key of "abc") await page.getByLabel(`Select ${key}`, { exact: true }).click();
  await page.getByRole("group", { name: "Bulk actions" }).getByRole("button", { name: "Archive" }).click();
  await expect(toastOf(page, "Archived 3 memories")).toBeVisible();
  await api.putMemory({ bank: bank.id, key: "b", value: "new", is_archived: false });

  await undo(page, "Archived 3 memories");
  await expect(toastOf(page, "Partly undone")).toContainText(/“b” stays as it is\. .* has changed it since/);
  await expect(keysOf(page)).toHaveCount(3);
  expect(await stored()).toEqual(["old", "new", "old"]);
});

test("two saves are both undone, the second with the keyboard", async ({ page, api, bank }) => {
  await openMemory(page, await api.putMemory({ bank: bank.id, key: "k", value: "first" }));
  for (const [index, text] of ["second", "third"].entries()) {
    await valueBox(page).fill(text);
    await button(page, "Save").click();
    await expect(toastOf(page, "Saved k")).toHaveCount(index + 1);
  }
  await toastOf(page, "Saved k").first().getByRole("button", { name: "Undo" }).click();
  await expect(valueBox(page)).toHaveValue("second");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(valueBox(page)).toHaveValue("first");
});

test("a merge shows both twins' marks and keeps them, and Undo brings back the expiry", async ({
  page,
  api,
  bank,
}) => {
  const value = "Ada prefers window seats on long flights";
  const protection = { is_locked: true, is_sensitive: true, retention_policy: "permanent" } as const;
  const { expires_at } = await api.putMemory({ bank: bank.id, key: "plain", value, ttl_ms: 3_600_000 });
  await api.putMemory({ bank: bank.id, key: "twin", value, tags: ["private"], ...protection });
  const stored = (key: string) => api.getMemoryByKey({ bank: bank.id, key });
  await page.goto(`/banks/${bank.id}/health`);
  const pair = openItem(page);
  for (const name of ["Locked", "Sensitive", "Expires"])
    await expect(pair.getByRole("img", { name })).toBeVisible();
  await expect(pair).toContainText("Permanent");

  await button(page, "Keep the older").click();
  await expect.poll(() => stored("plain")).toMatchObject({ ...protection, expires_at: null });
  await undo(page, "Kept plain");
  await expect(pair).toBeVisible();
  expect(await stored("twin")).toMatchObject({ ...protection, is_archived: false });
  expect(await stored("plain")).toMatchObject({
    expires_at,
    tags: [],
    is_locked: false,
    is_sensitive: false,
    retention_policy: "auto",
  });

  await button(page, "Keep both").click();
  await expect(pair).toBeHidden();
  await undo(page, "Kept both");
  await expect(pair).toBeVisible();
});

test("keeping a fact over a locked one shows both texts first, and is undone on both sides", async ({
  page,
  api,
}) => {
  const place = { user: uniqueName("ada"), session: "trip" };
  const record = { ...place, op: "record", key: "allergy" } as const;
  await api.putSession(place);
  await api.callMemoryTool({ ...record, scope: "user", content: "Peanuts" });
  await api.callMemoryTool({ ...record, scope: "context", content: "Nothing" });
  await api.putMemory({ bank: `user-${place.user}`, key: "allergy", is_locked: true });
  const lasting = page.getByRole("region", { name: "User memory" });
  const context = page.getByRole("region", { name: "Context memory" });
  await page.goto(`/users/${place.user}`);

  await button(page, "Keep for this user").click();
  const dialog = page.getByRole("dialog", { name: "Replace a locked fact?" });
  await expect(dialog).toContainText(/Peanuts.*Nothing/s);
  expect(await api.getMemoryByKey({ bank: `user-${place.user}`, key: "allergy" })).toMatchObject({
    value: "Peanuts",
  });
  await button(page, "Replace").click();
  await expect(lasting).toContainText(/Nothing.*Locked/);
  await undo(page, "Moved to user memory");
  await expect(lasting).toContainText(/Peanuts.*Locked/);
  await expect(context).toContainText("Nothing");
  await api.eraseUser({ user: place.user });
});

test("an edited proposal's record shows the accepted text, and an acceptance is undone", async ({
  page,
  api,
  bank,
  serverUrl,
}) => {
  await api.putMemory({ bank: bank.id, key: "city", value: "Oslo", is_locked: true });
  const { key } = await api.createKey({
    name: "mover",
    permissions: ["memory:read", "memory:write"],
    banks: [bank.id],
  });
  const memories = [{ key: "city", value: "Lmia" }];
  await createClient({ url: serverUrl, apiKey: key }).writeMemories({ bank: bank.id, memories });
  const stored = async () => (await api.getMemoryByKey({ bank: bank.id, key: "city" })).value;
  const cards = page.getByRole("list", { name: "Proposals" }).getByRole("listitem");
  await page.goto(`/inbox?bank=${bank.id}`);
  await expect(openItem(page)).toContainText("Locked");

  await button(page, "Accept").click();
  await expect.poll(stored).toBe("Lmia");
  await undo(page, "Accepted city");
  await expect.poll(stored).toBe("Oslo");

  await button(page, "Edit").click();
  await page.getByLabel("Text to accept").fill("Lima");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect.poll(stored).toBe("Lima");
  await page.goto(`/inbox?bank=${bank.id}&status=accepted`);
  await expect(cards).toContainText(/Edited.*Lima.*edited and accepted/s);
});

test("a deleted check comes back", async ({ page, api, bank }) => {
  await api.putMemory({ bank: bank.id, key: "city", value: "Oslo" });
  await api.saveChecks({ bank: bank.id, checks: [{ query: "Which city?", expected: ["city"] }] });
  const { checks } = await api.listChecks({ bank: bank.id });
  await page.goto(`/banks/${bank.id}/checks`);
  await page.getByRole("button", { name: /^Delete/ }).click();
  await expect(page.getByText("Which city?")).toBeHidden();
  await undo(page, "Deleted the check");
  await expect(page.getByText("Which city?")).toBeVisible();
  expect((await api.listChecks({ bank: bank.id })).checks).toEqual(checks);
});

test("Undo leaves a dependency that was already there, and frees a task whose status was changed", async ({
  page,
  api,
  bank,
}) => {
  const tasks = [
    { key: "spec", description: "Write the spec" },
    { key: "api", description: "Build the API", depends_on: ["spec"] },
  ];
  await api.createTaskGraph({ bank: bank.id, plan_key: "launch", plan_summary: "Launch", tasks });
  const card = (key: string) => page.locator(`[data-task="launch/${key}"]`);
  await page.goto(`/banks/${bank.id}/plans`);
  await page.getByRole("link", { name: /Launch/ }).click();
  await expect(card("spec")).toContainText("Ready");

  await card("spec").locator(".source").dragTo(card("api").locator(".target"), { steps: 5 });
  await expect(toastOf(page, "already waits for")).toBeVisible();
  await expect(button(page, "Undo")).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+z");
  expect((await api.getMemoryByKey({ bank: bank.id, key: "launch/api" })).metadata.depends_on).toEqual([
    "launch/spec",
  ]);

  const claim = () => api.claimTask({ bank: bank.id, plan_key: "launch", worker: "robin" });
  await claim();
  await expect(card("spec")).toContainText("Running");
  await card("spec").getByRole("button", { name: "Actions for" }).click();
  await page.getByRole("menuitemradio", { name: "Completed" }).click();
  await expect(card("api")).toContainText("Ready");
  await undo(page, "is completed");
  await expect(card("api")).toContainText("Waiting");
  expect((await claim()).task).toMatchObject({ key: "launch/spec" });
});
