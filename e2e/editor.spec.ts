import { button, keysOf, openMemory, panelOf, toastOf, undo, valueBox } from "./support/memories";
import { expect, test } from "./support/test";

test.use({ timezoneId: "Asia/Tokyo" });

test("every field is saved, times are local, and Undo takes it all back", async ({ page, api, bank }) => {
  await api.putMemory({ bank: bank.id, key: "parent", value: "p" });
  const before = await api.putMemory({
    bank: bank.id,
    key: "k",
    value: "old",
    memory_at: "2026-02-28T15:30:00Z",
  });
  const read = () => api.getMemory({ bank: bank.id, id: before.id });
  await openMemory(page, before);
  const field = (label: string) => panelOf(page).getByLabel(label, { exact: true });

  await expect(field("Happened at")).toHaveValue("2026-03-01T00:30");
  await button(page, "More fields").click();
  await button(page, "Episode and recordings").click();
  await button(page, "Add a recording").click();
  const typed = {
    Value: "new",
    Summary: "s",
    Description: "d",
    Priority: "77",
    "Parent key": "parent",
    Document: "doc",
    Run: "run",
    "Source task": "task",
    "Happened at": "2026-03-02T09:00",
    Expires: "2099-01-01T09:00",
    Location: "dock",
    "Id or address": "https://youtu.be/abcdefgh123",
    Tags: "half typed",
  };
  for (const [label, option] of Object.entries({
    Tier: "Working",
    Type: "Hierarchical",
    Status: "Blocked",
    Retention: "Permanent",
  })) {
    await field(label).selectOption(option);
  }
  await field("Locked").click();
  await field("Sensitive").click();
  for (const [label, text] of Object.entries(typed)) await field(label).fill(text);
  await expect(page.getByRole("link", { name: "Open the recording" })).toHaveAttribute(
    "href",
    "https://www.youtube.com/watch?v=abcdefgh123",
  );
  await page.keyboard.press("ControlOrMeta+s");

  await expect.poll(read).toMatchObject({
    value: "new",
    summary: "s",
    description: "d",
    tags: ["half typed"],
    tier: "working",
    priority: 77,
    memory_type: "hierarchical",
    status: "blocked",
    parent_key: "parent",
    document_id: "doc",
    run_id: "run",
    source_task_id: "task",
    retention_policy: "permanent",
    is_locked: true,
    is_sensitive: true,
    memory_at: "2026-03-02T00:00:00.000Z",
    expires_at: "2099-01-01T00:00:00.000Z",
    metadata: { episode: { location: "dock" }, recording: { provider: "youtube" } },
  });
  await undo(page, "Saved k");
  const { version, author, written_at, updated_at, last_accessed_at, access_count, ...restored } = before;
  await expect.poll(read).toMatchObject({ ...restored, version: 3 });
});

test("broken JSON is pointed at and not saved, and a correction keeps the memory's time", async ({
  page,
  api,
  bank,
}) => {
  const memory = await api.putMemory({
    bank: bank.id,
    key: "k",
    value: { a: 1 },
    memory_at: "2020-01-01T00:00:00.123Z",
  });
  await openMemory(page, memory);
  await valueBox(page).fill('{"a": 1 "b": 2}');
  await expect(button(page, "Line 1, column 9: comma expected")).toBeVisible();
  await expect(page.locator(".cm-lintRange-error")).toHaveText('"b"');
  await button(page, "Save").click();
  await expect(panelOf(page).getByRole("alert")).toContainText("Value cannot be saved as JSON");

  await valueBox(page).fill('{"a": 1, "__proto__": "$undefined"}');
  await button(page, "Save").click();
  await expect(toastOf(page, "Saved k")).toBeVisible();
  const saved = await api.getMemory({ bank: bank.id, id: memory.id });
  expect([JSON.stringify(saved.value), saved.memory_at, saved.version]).toEqual([
    '{"a":1,"__proto__":"$undefined"}',
    memory.memory_at,
    2,
  ]);
});

test("an edit leaves carriage returns as they were", async ({ page, api, bank }) => {
  const memory = await api.putMemory({ bank: bank.id, key: "log", value: "one\r\ntwo" });
  await openMemory(page, memory);
  await valueBox(page).press("ControlOrMeta+End");
  await page.keyboard.type("!");
  await button(page, "Save").click();
  await expect
    .poll(() => api.getMemory({ bank: bank.id, id: memory.id }))
    .toMatchObject({ value: "one\r\ntwo!" });
});

test("when an agent wrote meanwhile, both texts are shown and neither is lost", async ({
  page,
  api,
  bank,
}) => {
  const memory = await api.putMemory({ bank: bank.id, key: "city", value: "lives in Oslo" });
  await openMemory(page, memory);
  await valueBox(page).fill("lives in Lima");
  await api.putMemory({ bank: bank.id, key: "city", value: "lives in Bergen", tags: ["by-agent"] });
  await button(page, "Save").click();

  const conflict = page.getByRole("region", { name: "Conflicting change" });
  await expect(conflict.locator("del")).toHaveText("Bergen");
  await expect(conflict.locator("ins")).toHaveText("Lima");
  await button(page, "Keep theirs").click();
  await expect(valueBox(page)).toHaveValue("lives in Bergen");
  await undo(page, "Discarded your changes");
  await button(page, "Save mine").click();

  await expect
    .poll(() => api.getMemory({ bank: bank.id, id: memory.id }))
    .toMatchObject({ value: "lives in Lima", tags: ["by-agent"] });
  const { versions } = await api.listVersions({ bank: bank.id, id: memory.id });
  expect(versions.map(({ value }) => value)).toEqual(["lives in Bergen", "lives in Oslo"]);

  await api.putMemory({ bank: bank.id, key: "city", value: "lives in Quito" });
  await undo(page, "Saved city");
  await expect(toastOf(page, "Not undone")).toContainText("“city” stays as it is");
  await expect(valueBox(page)).toHaveValue("lives in Quito");
});

test("unsaved text survives a failed save, another memory, a reload and a deletion", async ({
  page,
  api,
  bank,
  context,
}) => {
  await api.putMemory({ bank: bank.id, key: "other", value: "other" });
  const memory = await api.putMemory({ bank: bank.id, key: "k", value: "stored" });
  await openMemory(page, memory);
  await valueBox(page).fill("typed with care");

  await context.setOffline(true);
  await button(page, "Save").click();
  await expect(panelOf(page).getByRole("alert")).toContainText("The server did not answer");
  await context.setOffline(false);

  await keysOf(page).getByText("other").click();
  await expect(valueBox(page)).toHaveValue("other");
  await keysOf(page).getByText("k").click();
  page.on("dialog", (dialog) => dialog.accept());
  await expect(page).toHaveURL(new RegExp(memory.id));
  await page.reload();
  await expect(valueBox(page)).toHaveValue("typed with care");

  await page.keyboard.press("Escape");
  await button(page, "Keep editing").click();
  await api.deleteMemory({ bank: bank.id, id: memory.id });
  await expect(panelOf(page).locator("pre")).toHaveText("typed with care");
});

test("a new memory never overwrites one that has its key", async ({ page, api, bank }) => {
  await api.putMemory({ bank: bank.id, key: "taken", value: "kept" });
  await page.goto(`/banks/${bank.id}?memory=new`);
  await page.getByLabel("Key", { exact: true }).fill("taken");
  await valueBox(page).fill("fresh");
  await button(page, "Create memory").click();
  await expect(page.getByText("That key is taken")).toBeVisible();
  await page.getByLabel("Key", { exact: true }).fill("free");
  await button(page, "Create memory").click();
  await expect(panelOf(page).getByRole("heading", { name: "free" })).toBeVisible();
  const { memories } = await api.listMemories({ bank: bank.id });
  expect(memories.map(({ key, value }) => [key, value])).toEqual([
    ["free", "fresh"],
    ["taken", "kept"],
  ]);
});

test("any two versions can be compared, from a link too, and a restore can be undone", async ({
  page,
  api,
  bank,
}) => {
  for (let count = 1; count < 30; count++)
    await api.putMemory({ bank: bank.id, key: "k", value: `count is ${count}` });
  const memory = await api.putMemory({ bank: bank.id, key: "k", value: "count is 30" });
  await page.goto(`/banks/${bank.id}?memory=${memory.id}&panel=history&from_version=2`);
  await page.getByLabel("With", { exact: true }).selectOption("17");
  await expect(panelOf(page).locator("del").first()).toHaveText("2");
  await expect(panelOf(page).locator("ins").first()).toHaveText("17");

  const read = () => api.getMemory({ bank: bank.id, id: memory.id });
  await button(page, "Restore this version").last().click();
  await expect.poll(read).toMatchObject({ value: "count is 1", version: 31 });
  await undo(page, "Restored version 1");
  await expect.poll(read).toMatchObject({ value: "count is 30", memory_at: memory.memory_at, version: 32 });
});

test("correcting a value keeps the summary, expiry and archiving that the form shows", async ({
  page,
  api,
  bank,
}) => {
  const shown = { summary: "Her city", is_archived: true };
  const memory = await api.putMemory({ bank: bank.id, key: "k", value: "Olso", ttl_ms: 3_600_000, ...shown });
  await openMemory(page, memory);
  await valueBox(page).fill("Oslo");
  await button(page, "Save").click();
  await expect
    .poll(() => api.getMemory({ bank: bank.id, id: memory.id }))
    .toMatchObject({ value: "Oslo", expires_at: memory.expires_at, ...shown });
});
