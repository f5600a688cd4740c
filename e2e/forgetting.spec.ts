import type { Page } from "@playwright/test";
import { button, keysOf, openMemory, panelOf, valueBox } from "./support/memories";
import { newMember } from "./support/people";
import { expect, test, uniqueName } from "./support/test";

const storage = (page: Page) => page.evaluate(() => JSON.stringify([sessionStorage, localStorage]));

/** With no answer from the server, whatever a page shows comes from the tab's cache. */
async function silenceServer(page: Page) {
  await page.route("**/*", (route) => (route.request().method() === "POST" ? undefined : route.fallback()));
}

test("a deleted memory is in no cache and no draft", async ({ page, api, bank }) => {
  await api.putMemory({ bank: bank.id, key: "other", value: "other" });
  const { id, bank_id } = await api.putMemory({ bank: bank.id, key: "pay", value: "Kim earns 91000" });
  await openMemory(page, { id, bank_id });
  await valueBox(page).fill("Kim earns 91000 a year");
  await keysOf(page).getByText("other").click();
  await expect(valueBox(page)).toHaveValue("other");
  expect(await storage(page)).toContain("91000");

  await page.getByLabel("Select pay").click();
  await page.getByRole("group", { name: "Bulk actions" }).getByRole("button", { name: "Delete" }).click();
  await button(page, "Delete for good").click();
  await expect.poll(() => storage(page)).not.toContain("91000");

  await expect(keysOf(page)).toHaveText(["other"]);
  await silenceServer(page);
  const asksAgain = page.waitForRequest((request) => request.method() === "POST");
  await page.evaluate((search) => history.pushState(null, "", search), `?memory=${id}`);
  await asksAgain;
  await expect(valueBox(page)).toBeHidden();
});

test("an erased user does not come back from the cache", async ({ page, api }) => {
  const place = { user: uniqueName("kim"), session: "s" };
  await api.putSession(place);
  await api.callMemoryTool({ ...place, op: "record", scope: "user", content: "Earns 91000" });
  await page.goto(`/users?search=${place.user}`);
  await page.getByRole("link", { name: place.user, exact: true }).click();
  await expect(page.locator("pre")).toContainText("91000");
  await page.goBack();
  await expect(page.getByRole("link", { name: place.user, exact: true })).toBeVisible();
  await api.eraseUser({ user: place.user });

  await silenceServer(page);
  const asksAgain = page.waitForRequest((request) => request.method() === "POST");
  await page.goForward();
  await asksAgain;
  expect(await page.locator("main").innerText()).not.toContain("91000");
});

test("a draft leaves storage once its memory is sensitive or gone", async ({ page, api, bank }) => {
  for (const change of ["sensitive", "deleted"]) {
    const { id, bank_id } = await api.putMemory({ bank: bank.id, key: change, value: "Kim earns" });
    await openMemory(page, { id, bank_id });
    await valueBox(page).fill("Kim earns 91000");
    expect(await storage(page)).toContain("91000");
    if (change === "deleted") await api.deleteMemory({ bank: bank.id, id });
    else await api.updateMemory({ bank: bank.id, id, is_sensitive: true });
    await expect.poll(() => storage(page)).not.toContain("91000");
    await page.keyboard.press("Escape");
    await button(page, "Discard changes").click();
    await expect(panelOf(page)).toBeHidden();
  }
});

test("a scrubbed credential leaves the repeat that showed it too", async ({ page, api, bank }) => {
  const token = `ghp_${"a1".repeat(18)}`;
  const value = `The nightly build signs in to the registry with ${token}`;
  await api.writeMemories({ bank: bank.id, memories: [{ value }, { value }] });
  await page.goto(`/banks/${bank.id}/health`);
  await expect(page.locator("main")).toContainText(token);
  await page
    .getByRole("region", { name: "Credentials" })
    .getByRole("button", { name: "Select all 2" })
    .click();
  await button(page, "Scrub").click();
  await button(page, "Scrub for good").click();
  await expect(page.locator("main")).toContainText("redacted");
  await expect(page.locator("main")).not.toContainText(token);
});

test("signing out empties every tab", async ({ api, bank, browser, baseURL }) => {
  const { email, page } = await newMember(api, browser, baseURL);
  await api.shareBank({ bank: bank.id, email, role: "writer" });
  const memory = await api.putMemory({ bank: bank.id, key: "pay", value: "Kim earns" });
  const [other] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void window.open("/welcome")),
  ]);
  await openMemory(other, memory);
  await valueBox(other).fill("Kim earns 91000");

  await page.getByRole("button", { name: /Account menu/ }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await other.waitForURL("/sign-in");
  expect(await storage(other)).not.toContain("91000");
  await page.context().close();
});
