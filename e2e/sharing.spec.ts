import { newMember } from "./support/people";
import { expect, test, uniqueName } from "./support/test";

test("a shared user can be opened, Activity says who was let in, and a reader is offered only what works", async ({
  page,
  api,
  browser,
  baseURL,
}) => {
  const user = uniqueName("bob");
  await api.putSession({ user, session: "trip" });
  await api.callMemoryTool({
    user,
    session: "trip",
    op: "record",
    scope: "context",
    content: "Wants an aisle seat",
  });
  const { bank_id: bank } = await api.putMemory({
    bank: `user-${user}`,
    key: "diet",
    value: "Is vegetarian",
  });
  const { page: reader, email } = await newMember(api, browser, baseURL);
  await api.shareBank({ bank, email, role: "reader" });
  await api.updateBank({ bank, public: true });

  await page.goto(`/banks/${bank}/activity`);
  await expect(page.getByRole("list", { name: "Changes" })).toContainText(
    new RegExp(`Made public: anyone with its id can read it.*Shared with .*${email}.* as a reader`, "s"),
  );
  const sidebar = page.getByRole("navigation", { name: "Main" });
  await expect(sidebar.getByRole("link", { name: "Users" })).toHaveAttribute("aria-current", "page");
  await expect(sidebar).not.toContainText(user);
  expect(await sidebar.locator('a:not([href^="/banks/"])').count()).toBeLessThanOrEqual(7);

  await reader.goto("/users");
  await reader.getByRole("link", { name: user, exact: true }).click();
  await expect(reader.getByRole("heading", { name: user })).toBeVisible();
  await expect(reader.getByRole("region", { name: "User memory" })).toContainText("Is vegetarian");
  await expect(reader.locator("pre")).toContainText("Wants an aisle seat");
  await expect(reader.getByRole("button", { name: /Erase|Delete session|Keep for|Add to/ })).toHaveCount(0);

  const { actor } = (await api.listActivity({ bank })).events[0];
  for (const path of ["/activity", `/banks/${bank}/activity`]) {
    await reader.goto(`${path}?actor=key:${actor.id}`);
    await reader.getByRole("button", { name: "Actions for diet" }).click();
    await expect(reader.getByRole("menuitem")).toHaveText([/Show only/, /Show only/, /See the bank/]);
    await expect(reader.getByRole("button", { name: /Roll back|Revoke/ })).toHaveCount(0);
  }
  await reader.close();
  await api.eraseUser({ user });
});
