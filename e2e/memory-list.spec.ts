import { button, keysOf, openMemory, panelOf, undo, valueBox } from "./support/memories";
import { newMember } from "./support/people";
import { expect, test, uniqueName } from "./support/test";

const MEMORIES = [
  {
    key: "a",
    value: "100% sure",
    tier: "working",
    priority: 10,
    tags: ["x,y"],
    memory_at: "2026-01-03T12:00:00Z",
  },
  {
    key: "b",
    value: "1000 sure",
    tier: "longterm",
    priority: 90,
    memory_type: "hierarchical",
    memory_at: "2026-01-02T12:00:00Z",
  },
  { key: "c", value: "unsure", priority: 50, memory_at: "2026-01-01T12:00:00Z" },
  { key: "d", value: "gone", is_archived: true, memory_at: "2025-01-01T12:00:00Z" },
];

test("a bank is created from the overview, and shows its counts there", async ({ page, api }) => {
  const name = uniqueName("project");
  await page.goto(`/banks?q=${name}`);
  await expect(page.getByText("No bank matches")).toBeVisible();
  await button(page, "New bank").click();
  await page.getByLabel("Name").fill(name);
  await page.keyboard.press("Enter");
  await expect(page.getByText("This bank is empty")).toBeVisible();
  const { id } = await api.getBank({ bank: name });
  await expect(page.locator("pre")).toContainText(id);

  await api.writeMemories({ bank: id, memories: MEMORIES });
  await expect(keysOf(page)).toHaveCount(3);
  await page.goBack();
  const card = page.getByRole("main").getByRole("listitem").filter({ hasText: "3 memories · 1 archived" });
  await expect(card.getByRole("definition")).toHaveText(["1", "1", "1"]);
  await api.deleteBank({ bank: id });
});

test("search, filters and order narrow the list and live in the address", async ({ page, api, bank }) => {
  await api.writeMemories({ bank: bank.id, memories: MEMORIES });
  await page.goto(`/banks/${bank.id}`);
  const keys = keysOf(page);
  async function expectOnly(expected: string[]) {
    await page.keyboard.press("Escape");
    await expect(keys).toHaveText(expected);
    await page.reload();
    await expect(keys).toHaveText(expected);
    await button(page, "Clear").click();
    await expect(keys).toHaveText(["a", "b", "c"]);
  }
  await expect(keys).toHaveText(["a", "b", "c"]);

  await page.getByRole("searchbox").fill('"100%"');
  await expect(page.locator("mark")).toHaveText(["100%"]);
  await button(page, "Clear").click();
  await button(page, "Tier").click();
  await page.getByRole("menuitemradio", { name: "Long-term" }).click();
  await expectOnly(["b"]);
  await button(page, "Tag").click();
  await page.getByRole("option", { name: "x,y" }).click();
  await expectOnly(["a"]);
  await button(page, "Type").click();
  await page.getByLabel("Type", { exact: true }).selectOption("Flat");
  await expectOnly(["a", "c"]);
  await button(page, "Time").click();
  await page.getByLabel("Until").fill("2026-01-02");
  await expectOnly(["b", "c"]);

  await button(page, "Display").click();
  await page.getByLabel("Sort by").selectOption("Priority");
  await page.keyboard.press("Escape");
  await expect(keys).toHaveText(["b", "c", "a"]);
  await page.getByRole("radio", { name: "Archived" }).click();
  await expect(keys).toHaveText(["d"]);
});

test("bulk changes reach only the selection, and each is undone to every row's own old state", async ({
  page,
  api,
  bank,
}) => {
  await api.writeMemories({ bank: bank.id, memories: MEMORIES });
  const stored = (field: string) => async () =>
    (await api.listMemories({ bank: bank.id })).memories.map((memory) => memory[field]);
  const action = (name: string) =>
    page.getByRole("group", { name: "Bulk actions" }).getByRole("button", { name, exact: true });
  await page.goto(`/banks/${bank.id}`);
  await page.getByLabel("Select a", { exact: true }).click();
  await page.getByLabel("Select b").click({ modifiers: ["Shift"] });

  await action("Tier").click();
  await page.getByRole("menuitem", { name: "Contextual" }).click();
  await expect.poll(stored("tier")).toEqual(["contextual", "contextual", "contextual"]);
  await undo(page, "Moved 2 memories");
  await expect.poll(stored("tier")).toEqual(["working", "longterm", "contextual"]);

  await action("Priority").click();
  await page.getByLabel("Priority, 1 to 100").fill("7");
  await button(page, "Set").click();
  await expect.poll(stored("priority")).toEqual([7, 7, 50]);

  await action("Tags").click();
  await page.getByRole("combobox").fill("x,y");
  await page.getByRole("option", { name: "x,y" }).click();
  await expect.poll(stored("tags")).toEqual([["x,y"], ["x,y"], []]);
  await undo(page, "Added x,y to b");
  await expect.poll(stored("tags")).toEqual([["x,y"], [], []]);

  await action("Archive").click();
  await expect(keysOf(page)).toHaveText(["c"]);
  await undo(page, "Archived 2 memories");
  await expect(keysOf(page)).toHaveText(["a", "b", "c"]);

  for (const key of "ab") await page.getByLabel(`Select ${key}`, { exact: true }).check();
  await action("Delete").click();
  await button(page, "Cancel").click();
  await action("Delete").click();
  await button(page, "Delete for good").click();
  await expect(keysOf(page)).toHaveText(["c"]);
  expect(await stored("key")()).toEqual(["c"]);
});

test("a long list loads as it scrolls and renders only what is in view", async ({ page, api, bank }) => {
  const memories = Array.from({ length: 1_000 }, (_, row) => ({
    key: `row-${String(row).padStart(3, "0")}`,
    value: row,
  }));
  await api.writeMemories({ bank: bank.id, memories });
  await page.goto(`/banks/${bank.id}?sort=key&order=asc`);
  await expect(page.getByText("1,000 memories")).toBeVisible();
  await keysOf(page).first().hover();
  await expect(async () => {
    await page.mouse.wheel(0, 20_000);
    await expect(keysOf(page).last()).toHaveText("row-999", { timeout: 500 });
  }).toPass();
  expect(await keysOf(page).count()).toBeLessThan(60);
});

test("a reader and a visitor to a public bank can look but not change, and a stranger sees nothing", async ({
  api,
  bank,
  browser,
  baseURL,
}) => {
  await api.putMemory({ bank: bank.id, key: "k", value: "first" });
  const { id } = await api.putMemory({ bank: bank.id, key: "k", value: "second" });
  const { page, email } = await newMember(api, browser, baseURL);
  const address = `/banks/${bank.id}?memory=${id}`;

  async function expectReadOnly() {
    await page.goto(address);
    await expect(valueBox(page)).toHaveValue("second");
    await expect(valueBox(page)).not.toBeEditable();
    await page.getByRole("tab", { name: "History" }).click();
    await expect(panelOf(page).locator("del").first()).toHaveText("first");
    await expect(page.getByRole("button", { name: /^(Save|Archive|Restore|New memory|Import)/ })).toHaveCount(
      0,
    );
    await expect(page.getByRole("checkbox")).toHaveCount(0);
  }

  expect((await page.goto(address))?.status()).toBe(404);
  await api.updateBank({ bank: bank.id, public: true });
  await expectReadOnly();
  await api.updateBank({ bank: bank.id, public: false });
  await api.shareBank({ bank: bank.id, email, role: "reader" });
  await expectReadOnly();
  await page.close();
});

test("the contents stay readable beside an open memory", async ({ page, api, bank }) => {
  const memory = await api.putMemory({
    bank: bank.id,
    key: "decisions/vehicle-deck",
    value: "Sold by the metre",
  });
  await page.setViewportSize({ width: 1440, height: 860 });
  await openMemory(page, memory);
  const contents = await page.getByRole("columnheader", { name: "Contents" }).boundingBox();
  expect(contents?.width).toBeGreaterThan(280);
});
