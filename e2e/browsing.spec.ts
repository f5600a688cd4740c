import type { Page } from "@playwright/test";
import { createClient } from "@/lib/sdk";
import { expectAccessible } from "./support/axe";
import { button, keysOf, openMemory, panelOf, toastOf, undo, valueBox } from "./support/memories";
import { expect, test, uniqueName } from "./support/test";

const ID = /[\da-f]{8}-[\da-f]{4}-/;
const PHONE = { width: 375, height: 740 };
const DEPLOY = "Deploys go out from the release branch with make ship.";
const rowOf = (page: Page, text: string) => page.getByRole("row").filter({ hasText: text });

/** Saves texts as an agent does, so that their keys are generated ids. */
async function remember(agent, bank, ...texts: string[]) {
  const saved = [];
  for (const content of texts) {
    const { memories } = await agent.remember({ banks: [bank.id], content, run_id: "task-412" });
    saved.push({ ...memories[0], bank_id: bank.id });
  }
  return saved;
}

test("an agent's memories lead with their text, and a question finds one in any bank", async ({
  page,
  api,
  bank,
}) => {
  const word = uniqueName("zebra");
  const other = await api.createBank({ name: uniqueName("other") });
  await remember(api, other, `The ${word} feed is read nightly.`);
  const [deploy] = await remember(api, bank, DEPLOY.replace("make ship", "`make ship`"));
  await api.recall({ banks: [bank.id], query: "deploys" });
  await remember(api, bank, "Invoices are in cents.");
  await page.goto(`/banks/${bank.id}`);
  await expect(keysOf(page)).toHaveText(["Invoices are in cents.", DEPLOY]);
  await expect(keysOf(page).locator("code")).toHaveText("make ship");
  await button(page, "Recalled").click();
  await expect(keysOf(page).first()).toHaveText(DEPLOY);
  await button(page, "Display").click();
  await page.getByRole("checkbox", { name: "Last used" }).check();
  await expect(button(page, "Last used")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await remember(api, bank, "The linter is Biome.");
  await expect(rowOf(page, "Biome").getByRole("img", { name: "New to you" })).toBeVisible();
  await button(page, "Mark 1 new as seen").click();
  await expect(page.getByRole("img", { name: "New to you" })).toHaveCount(0);

  await page.getByRole("searchbox").fill("how do we deploy");
  await expect(keysOf(page)).toHaveText([DEPLOY]);
  await expect(page.locator("mark")).toHaveText(["Deploys"]);
  await button(page, "Exact text").click();
  await expect(page.getByText("No memory matches")).toBeVisible();
  await button(page, "Exact text").click();
  await page.getByRole("searchbox").fill(word);
  await button(page, "Search all banks").click();
  await rowOf(page, other.name).getByRole("link").click();
  await expect(page).toHaveURL(new RegExp(other.id));
  await expect(valueBox(page)).toHaveValue(/nightly/);

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("which branch do we ship from");
  await page.getByRole("option").filter({ hasText: bank.name }).filter({ hasText: DEPLOY }).click();
  await expect(panelOf(page).getByRole("heading", { name: DEPLOY })).toBeVisible();
  await expect(keysOf(page).first()).toBeInViewport({ ratio: 1 });
  expect((await api.listTraces({ bank_id: bank.id })).traces).toHaveLength(1);
  const { memories } = await api.previewMemories({ bank: bank.id, sort: "access_count" });
  expect(memories[0]).toMatchObject({ id: deploy.id, access_count: 1 });

  await button(page, "Archive").click();
  await undo(page, "Archived “Deploys go out");
  for (const path of [
    "",
    "/board",
    "/past?at=2099-01-01T00:00:00Z",
    "/past?view=compare&at=2020-01-01T00:00:00Z",
  ]) {
    await page.goto(`/banks/${bank.id}${path}`);
    await expect(page.getByRole("main")).toContainText("Invoices are in cents.");
    await expect(page.getByRole("main")).not.toContainText(ID, { useInnerText: true });
  }
  await api.deleteBank({ bank: other.id });
});

test("the panel shows a memory's conflicts, origin, recalls and timeline", async ({ page, api, bank }) => {
  const [older, newer, steps] = await remember(
    api,
    bank,
    "The upload limit is 10 MB.",
    "The upload limit is 25 MB.",
    "## Release\n\n1. Tag it\n2. Run `make ship`\n\n![logo](https://example.com/a.png) <b data-stored>now</b>",
  );
  await api.recall({ banks: [bank.id], query: "what is the upload limit" });
  const panel = panelOf(page);
  await openMemory(page, newer);
  await expect(panel.getByRole("region", { name: "Conflicts with an older memory" })).toContainText("10 MB");
  await expectAccessible(page);
  await button(page, "Keep this one").click();
  await expect(panel.getByRole("list", { name: "Replacements" })).toContainText("10 MB");

  await panel.getByRole("tab", { name: "Context" }).click();
  await expect(panel.getByRole("link", { name: "task-412" })).toHaveAttribute(
    "href",
    /activity\?run=task-412/,
  );
  await expect(panel.getByRole("list", { name: "Recalls" })).toContainText("what is the upload limit");
  await expectAccessible(page);
  await panel.getByRole("list", { name: "Replacements" }).getByRole("link").click();
  await expect(panel.getByRole("list", { name: "Replacements" })).toContainText("Replaced by");

  await api.updateMemory({ bank: bank.id, id: older.id, tier: "longterm", priority: 80, is_locked: true });
  await panel.getByRole("tab", { name: "History" }).click();
  await expect(panel.getByRole("list", { name: "Timeline" }).getByRole("listitem")).toContainText([
    "Moved from Contextual to Long-term · Priority 50 → 80 · Locked",
    "Archived",
    "Version 1 Created",
  ]);

  await page.goto(`/banks/${bank.id}?memory=${steps.id}`);
  await expect(panel.locator("ol li")).toHaveText(["Tag it", "Run make ship"]);
  await expect(page.locator("main img, [data-stored]")).toHaveCount(0);
  await button(page, "Edit text").click();
  await expect(valueBox(page)).toBeFocused();

  // What replaces a memory is a note, whose text a person can correct all the same.
  await api.remember({ banks: [bank.id], content: "Uploads may be 40 MB.", replaces: [newer.key] });
  await keysOf(page).getByText("40 MB").click();
  await expect(valueBox(page)).toHaveValue(/40 MB/);
  await valueBox(page).fill("Uploads may be 50 MB.");
  await button(page, "Save").click();
  await expect(keysOf(page).filter({ hasText: "Uploads" })).toHaveText(["Uploads may be 50 MB."]);
  await undo(page, "Saved “Uploads may be 50 MB.”");
  await expect(keysOf(page).filter({ hasText: "Uploads" })).toHaveText(["Uploads may be 40 MB."]);
});

test("a form makes no blank memory, no second one, and no name with a stray space", async ({
  page,
  api,
  bank,
}) => {
  await api.putMemory({ bank: bank.id, key: "city", value: "Oslo" });
  await page.goto(`/banks/${bank.id}?memory=new`);
  await expect(valueBox(page)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("complementary").getByRole("alert")).toContainText("The value is empty");
  await valueBox(page).fill("Lima");
  await page.getByLabel("Key", { exact: true }).fill("city ");
  await page.keyboard.press("Enter");
  await expect(page.getByText("That key is taken")).toBeVisible();

  await page.getByLabel("Key", { exact: true }).fill(" ");
  await page.keyboard.down("ControlOrMeta");
  for (const _ of [1, 2, 3]) await page.keyboard.press("s");
  await page.keyboard.up("ControlOrMeta");
  await expect(panelOf(page).getByRole("heading", { name: "Lima" })).toBeVisible();
  await valueBox(page).fill(" ");
  await button(page, "Save").click();
  await expect(panelOf(page).getByRole("alert")).toContainText("The value is empty");
  await button(page, "Discard").click();
  expect((await api.listMemories({ bank: bank.id })).memories.map(({ value }) => value)).toEqual([
    "Lima",
    "Oslo",
  ]);
});

test("edits combine with an agent's, stay in their bank, and are not lost unasked", async ({
  page,
  api,
  bank,
  serverUrl,
}) => {
  const city = await api.putMemory({ bank: bank.id, key: "city", value: "Oslo", tags: ["home"] });
  await api.putMemory({ bank: bank.id, key: "pet", value: "Cat" });
  const copy = await api.createBank({ name: uniqueName("copy") });
  await api.importFile({ bank: copy.id, data: (await api.exportBank({ bank: bank.id })).bytes });
  const { key } = await api.createKey({ name: "tagger", permissions: ["memory:write"], banks: [bank.id] });

  await openMemory(page, city);
  await valueBox(page).fill("Lima");
  await page.getByLabel("Tags", { exact: true }).fill("mine");
  await createClient({ url: serverUrl, apiKey: key }).putMemory({
    bank: bank.id,
    key: "city",
    tags: ["theirs"],
  });
  await page.keyboard.press("ControlOrMeta+s");
  await expect(toastOf(page, "Saved city")).toBeVisible();
  const saved = await api.getMemory({ bank: bank.id, id: city.id });
  expect([saved.value, saved.tags.sort()]).toEqual(["Lima", ["mine", "theirs"]]);

  await valueBox(page).fill("Quito");
  await keysOf(page).getByText("pet").click();
  await expect(rowOf(page, "city")).toContainText("Unsaved");
  await expect(button(page, "1 unsaved edit")).toBeVisible();
  page.once("dialog", (dialog) => dialog.accept());
  await openMemory(page, { bank_id: copy.id, id: city.id });
  await expect(valueBox(page)).toHaveValue("Oslo");

  await keysOf(page).getByText("pet").click();
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).accept();
  await api.deleteBank({ bank: copy.id });
});

test("on a phone, ticked rows stay cleared and no toast covers the bulk bar", async ({ page, api, bank }) => {
  await remember(api, bank, "One thing.", "Another thing.", "A third thing.");
  await page.setViewportSize(PHONE);
  await page.goto(`/banks/${bank.id}`);
  const bar = page.getByRole("group", { name: "Bulk actions" });
  const tick = (text: string) => page.getByLabel(`Select ${text}`).check();
  await tick("One thing.");
  await tick("Another thing.");
  await bar.getByRole("button", { name: "Archive" }).click();
  await tick("A third thing.");
  const toast = toastOf(page, "Archived 2 memories");
  await toast.hover();
  const [above, below] = [await toast.boundingBox(), await bar.boundingBox()];
  expect(above.y + above.height).toBeLessThanOrEqual(below.y);
  await expect(bar.getByRole("button", { name: "Delete" })).toBeInViewport({ ratio: 1 });

  await page.getByRole("radio", { name: "Archived" }).click();
  await expect(keysOf(page)).toHaveCount(2);
  await expect(bar).toBeHidden();
  await undo(page, "Archived 2 memories");
  await page.getByRole("radio", { name: "Active" }).click();
  await expect(keysOf(page)).toHaveCount(3);
  await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(0);

  await page.goto(`/banks/${bank.id}/board`);
  await expect(button(page, "One thing.")).toBeInViewport();
  await button(page, "Move One thing.").click();
  await page.getByRole("menuitem", { name: "Move to Long-term" }).click();
  await expect(page.getByRole("radio", { name: "Long-term 1" })).toBeChecked();
  await expect(button(page, "One thing.")).toBeInViewport();
  await expectAccessible(page);
});

test("among 450 equal priorities a card moves one place, and stays in view and in focus", async ({
  page,
  api,
  bank,
}) => {
  const note = (number: number) => `Note ${number}`;
  const memories = Array.from({ length: 450 }, (_, number) => ({ value: note(number) }));
  await api.writeMemories({ bank: bank.id, memories: [{ value: "Oldest", tier: "working" }, ...memories] });
  const stored = async () =>
    (await api.listMemories({ bank: bank.id, sort: "priority", limit: 4 })).memories.map(
      ({ value }) => value,
    );
  await page.goto(`/banks/${bank.id}/board`);
  await button(page, note(449)).focus();
  await page.keyboard.press("Shift+ArrowDown");
  await expect.poll(stored).toEqual([448, 449, 447, 446].map(note));
  await page.keyboard.press("Shift+ArrowDown");
  await page.keyboard.press("Shift+ArrowDown");
  await expect.poll(stored).toEqual([448, 447, 446, 449].map(note));
  await expect(page.getByRole("region", { name: "Contextual" }).locator("[data-card]").nth(3)).toBeFocused();
  await expect(button(page, note(449))).toBeFocused();

  // Its place in the next column is far past the cards that are loaded.
  await button(page, "Oldest").focus();
  await page.keyboard.press("Shift+ArrowRight");
  await expect(page.getByRole("region", { name: "Contextual" })).toContainText("451");
  await expect(button(page, "Oldest")).toBeFocused();
  await expect(button(page, "Oldest")).toBeInViewport();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.getByRole("region", { name: "Working" })).toContainText("Oldest");
});
