import type { Locator, Page } from "@playwright/test";
import { button, keysOf, panelOf, toastOf, valueBox } from "./support/memories";
import { expect, test } from "./support/test";

async function tabTo(page: Page, target: Locator, key = "Tab") {
  await target.waitFor();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`${key} never reached ${target}`);
}

test("find, edit, restore, archive, undo and create, by keyboard alone", async ({ page, api, bank }) => {
  const memories = ["apple", "banana", "cherry"].map((key) => ({ key, value: `about ${key}` }));
  await api.writeMemories({ bank: bank.id, memories });
  const { keyboard } = page;
  const row = (key: string) => keysOf(page).filter({ hasText: key });

  await page.goto("/");
  await page.getByRole("list", { name: "New", exact: true }).waitFor();
  await keyboard.press("ControlOrMeta+k");
  await keyboard.type(bank.name);
  await expect(page.getByRole("option", { name: bank.name, selected: true })).toBeVisible();
  await keyboard.press("Enter");
  await expect(keysOf(page)).toHaveText(["cherry", "banana", "apple"]);

  await keyboard.press("j");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await tabTo(page, valueBox(page));
  await keyboard.press("End");
  await keyboard.type(", jackfruit, kiwi");
  await keyboard.press("ControlOrMeta+s");
  await expect(toastOf(page, "Saved banana")).toBeVisible();
  await expect(row("banana").locator("xpath=ancestor::tr")).toContainText("about banana, jackfruit, kiwi");

  await tabTo(page, page.getByRole("tab", { name: "Edit" }), "Shift+Tab");
  await keyboard.press("ArrowRight");
  await tabTo(page, button(page, "Restore this version"));
  await keyboard.press("Enter");
  await expect(toastOf(page, "Restored version 1")).toBeVisible();
  await keyboard.press("Escape");
  await expect(panelOf(page)).toBeHidden();
  await expect(row("banana")).toBeFocused();

  await keyboard.press("e");
  await expect(toastOf(page, "Archived banana")).toBeVisible();
  await expect(keysOf(page)).toHaveText(["cherry", "apple"]);
  await keyboard.press("ControlOrMeta+z");
  await expect(keysOf(page)).toHaveText(["cherry", "banana", "apple"]);

  await keyboard.press("k");
  await keyboard.press("x");
  await expect(page.getByLabel("Select cherry")).toBeChecked();
  await keyboard.press("n");
  await expect(valueBox(page)).toBeFocused();
  await keyboard.type("a fruit");
  await keyboard.press("Tab");
  await keyboard.type("date");
  await keyboard.press("Enter");
  await expect(row("date")).toBeVisible();
  await keyboard.press("/");
  await keyboard.type('"about app"');
  await expect(keysOf(page)).toHaveText(["apple"]);
});

test("the palette finds a memory in the open bank, and the theme that it sets is kept", async ({
  page,
  api,
  bank,
}) => {
  await api.putMemory({ bank: bank.id, key: "pet", value: "has a zebra" });
  await page.goto(`/banks/${bank.id}`);
  await keysOf(page).waitFor();

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("zebra");
  await expect(page.getByRole("option", { name: "has a zebra", selected: true })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(valueBox(page)).toHaveValue("has a zebra");

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("dark");
  await expect(page.getByRole("option", { name: "Dark theme", selected: true })).toBeVisible();
  await page.keyboard.press("Enter");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
