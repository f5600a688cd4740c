import { newMember } from "./support/people";
import { expect, test } from "./support/test";

test("a bank is shared as reader, then as writer, then not at all", async ({
  page,
  api,
  bank,
  browser,
  baseURL,
}) => {
  const member = await newMember(api, browser, baseURL);
  const read = async () => (await member.page.request.get(`/api/v1/banks/${bank.id}/memories`)).status();
  const write = async () =>
    (await member.page.request.put(`/api/v1/banks/${bank.id}/keys/a`, { data: { value: 1 } })).status();
  expect(await read()).toBe(404);

  await page.goto(`/banks/${bank.id}/settings`);
  await expect(page.getByText("Not shared with anyone.")).toBeVisible();
  await expect(page.getByText(/readers too, sees the memories that are marked sensitive/)).toBeVisible();
  await page.getByLabel("Email of an account").fill(member.email);
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByRole("list", { name: "Shared with" })).toContainText(member.email);
  expect([await read(), await write()]).toEqual([200, 403]);
  await member.page.goto(`/banks/${bank.id}/settings`);
  await expect(member.page.getByText("Only its owner can rename, share or delete it.")).toBeVisible();

  await page.getByLabel(`Role of ${member.email}`).selectOption("Writer");
  await expect.poll(write).toBe(200);
  await page.getByRole("button", { name: `Stop sharing with ${member.email}` }).click();
  await expect.poll(read).toBe(404);
  await member.page.close();
});

test("a bank is renamed, made public after a warning, and deleted", async ({ page, bank, baseURL }) => {
  const readAsStranger = async () => (await fetch(`${baseURL}/api/v1/banks/${bank.id}/memories`)).ok;
  const name = `${bank.name} <b>two</b>`;
  await page.goto(`/banks/${bank.id}/settings`);
  await expect(page.getByText("Not shared with anyone.")).toBeVisible();
  await page.getByLabel("Name", { exact: true }).fill(`${name} `);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  await page.getByRole("button", { name: "Make public" }).click();
  const question = page.getByRole("alertdialog");
  await expect(question).toContainText("its archive and its history");
  await expect(question).toContainText("marked sensitive");
  expect(await readAsStranger()).toBe(false);
  await question.getByRole("button", { name: "Make public" }).click();
  await expect.poll(readAsStranger).toBe(true);

  await page.getByRole("button", { name: "Delete bank" }).click();
  await expect(question.getByRole("button", { name: "Delete bank" })).toBeDisabled();
  await question.getByRole("textbox").fill(name);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/");
  expect(await readAsStranger()).toBe(false);
});

test("a bank has six tabs, which fit a phone, and every page is behind one", async ({ page, bank }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto(`/banks/${bank.id}/checks`);
  const tabs = page.getByRole("navigation", { name: "Bank", exact: true }).getByRole("link");
  await expect(tabs).toHaveText(["Memories", "Health", "Plans", "Threads", "Activity", "Settings"]);
  await expect(tabs.nth(1)).toHaveAttribute("aria-current", "page");
  await expect(tabs.last()).toBeInViewport({ ratio: 0.99 });
  await tabs.last().click();
  await page
    .getByRole("navigation", { name: "Views of Settings" })
    .getByRole("link", { name: "Retention" })
    .click();
  await expect(page).toHaveURL(/retention$/);
});
