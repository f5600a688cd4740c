import { button, undo } from "./support/memories";
import { join, newMember } from "./support/people";
import { expect, signedOut, signIn, test, uniqueName } from "./support/test";

test("an admin invites someone, makes them an admin and disables them", async ({ page, browser }) => {
  const email = `${uniqueName("grace")}@example.com`;
  await page.goto("/admin/accounts");
  await page.getByRole("button", { name: "Invite", exact: true }).click();
  await page.getByRole("dialog").getByLabel("Email").fill(email);
  await page.getByRole("button", { name: "Create link" }).click();
  const link = await page.getByText("/invite?token=").innerText();
  await page.getByRole("button", { name: "Done" }).click();

  const guest = await join(browser, link, "a long test password");
  await guest.goto("/admin/accounts");
  await expect(guest.getByRole("button", { name: /Account menu/ })).toBeVisible();
  await expect(guest.getByRole("heading", { name: "Accounts" })).toHaveCount(0);

  await page.getByLabel(`Role of ${email}`).selectOption("Admin");
  await expect(page.getByText(`${email} is now an admin`)).toBeVisible();
  await guest.reload();
  await expect(guest.getByRole("heading", { name: "Accounts" })).toBeVisible();

  await page.getByRole("button", { name: `Actions for ${email}` }).click();
  await page.getByRole("menuitem", { name: "Disable" }).click();
  await expect(page.getByRole("row", { name: email })).toContainText("Disabled");
  await guest.reload();
  await expect(guest).toHaveURL(/\/sign-in/);
  await guest.close();
});

test("changing a password keeps this browser signed in and ends the others", async ({
  api,
  browser,
  baseURL,
}) => {
  const { page, ...member } = await newMember(api, browser, baseURL);
  const phone = await browser.newPage({ baseURL, storageState: signedOut });
  await signIn(phone, member);

  await page.goto("/account");
  await page.getByLabel("Current password").fill("not the password");
  await page.getByLabel("New password").fill("a brand new password");
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page.getByText("The current password is wrong.")).toBeVisible();
  await page.getByLabel("Current password").fill(member.password);
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page.getByText("Password changed")).toBeVisible();

  await phone.goto("/keys");
  await expect(phone).toHaveURL(/\/sign-in/);
  await page.reload();
  await page.getByRole("button", { name: "Sign out everywhere" }).click();
  await expect(page).toHaveURL("/sign-in");
  await Promise.all([page.close(), phone.close()]);
});

test("on a phone, undoing the disabling of an invited account gives a link that works", async ({
  page,
  api,
  browser,
}) => {
  const email = `${uniqueName("someone-with-a-long-address")}@example.com`;
  await api.inviteAccount({ email });
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto("/admin/accounts");
  await button(page, `Actions for ${email}`).click();
  const table = page.getByRole("region", { name: "Accounts table" });
  expect(await table.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  await page.getByRole("menuitem", { name: "Disable" }).click();
  await undo(page, `Disabled ${email}`);
  const guest = await join(
    browser,
    await page.getByText("/invite?token=").innerText(),
    "a long test password",
  );
  await guest.close();
});
