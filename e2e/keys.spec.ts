import type { Page } from "@playwright/test";
import { createClient } from "@/lib/sdk";
import { expectAccessible } from "./support/axe";
import { connectAgent } from "./support/connect";
import { button } from "./support/memories";
import { newMember } from "./support/people";
import { expect, test, uniqueName } from "./support/test";

function shownSecret(page: Page) {
  return page
    .getByRole("dialog")
    .getByText(/^cairn_\w{48}$/)
    .innerText();
}

async function act(page: Page, name: string, action: "Rotate" | "Revoke") {
  await page.getByRole("button", { name: `Actions for ${name}` }).click();
  await page.getByRole("menuitem", { name: action, exact: true }).click();
  await page.getByRole("button", { name: `${action} key` }).click();
}

test("a key is made for one bank, shown once, used, rotated and revoked", async ({
  page,
  api,
  bank,
  serverUrl,
}) => {
  const name = uniqueName("agent");
  const write = (apiKey: string, to = bank.id) =>
    createClient({ url: serverUrl, apiKey }).putMemory({ bank: to, key: "city", value: "Oslo" });

  await page.goto("/keys");
  await page.getByRole("button", { name: "New key" }).click();
  const dialog = page.getByRole("dialog", { name: "New key" });
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByLabel("Expires").selectOption("In 30 days");
  await dialog.getByLabel("Banks", { exact: true }).click();
  await page.getByRole("combobox", { name: "Find a bank" }).fill(bank.name);
  await page.getByRole("option", { name: bank.name }).click();
  await page.keyboard.press("Escape");
  await dialog.getByText("Limit to one user").click();
  await dialog.getByLabel("Forget a fact").selectOption("Hold for review");
  await dialog.getByRole("button", { name: "Create key" }).click();

  const first = await shownSecret(page);
  await page.keyboard.press("Escape");
  await expect(page.getByText("Have you copied the key?")).toBeVisible();
  await page.getByRole("button", { name: "Done" }).click();
  expect((await api.listKeys()).keys.find((key) => key.name === name)).toMatchObject({
    banks: [bank.id],
    protect_history: true,
    tool_policy: { forget: "review" },
    expires_at: expect.any(String),
  });
  expect(await write(first)).toMatchObject({ author: { name } });
  await expect(write(first, "another-bank")).rejects.toMatchObject({ code: "not_found" });

  await page.reload();
  const row = page.getByRole("row", { name });
  await expect(row).toContainText(bank.name);
  await expect(row).not.toContainText("Never");
  expect(await page.content()).not.toContain(first);

  await act(page, name, "Rotate");
  const second = await shownSecret(page);
  await page.getByRole("button", { name: "Done" }).click();
  await expect(write(first)).rejects.toMatchObject({ code: "unauthorized" });
  await write(second);

  await act(page, name, "Revoke");
  await expect(row).toContainText("Revoked");
  await expect(write(second)).rejects.toMatchObject({ code: "unauthorized" });
});

test("an admin revokes a member's key", async ({ page, api, browser, serverUrl }) => {
  const name = uniqueName("theirs");
  const member = await newMember(api, browser, serverUrl);
  const { key } = await (await member.page.request.post("/api/v1/keys", { data: { name } })).json();
  await member.page.close();

  await page.goto("/admin/keys");
  await expect(page.getByRole("row", { name })).toContainText(member.email);
  await act(page, name, "Revoke");
  await expect(page.getByRole("row", { name })).toContainText("Revoked");
  await expect(createClient({ url: serverUrl, apiKey: key }).listBanks()).rejects.toThrow(/revoked/);
});

test("what a key from the Connect page deletes is archived, and rollback brings it back", async ({
  page,
  api,
  bank,
}) => {
  const { id } = await api.putMemory({ bank: bank.id, key: "city", value: "Oslo" });
  const agent = await connectAgent(page, bank.id);
  await agent.call("delete_memory", { key: "city" });
  await agent.client.close();
  expect(await api.getMemory({ bank: bank.id, id })).toMatchObject({ is_archived: true });

  await page.goto("/keys");
  await page.getByRole("row", { name: bank.name }).getByRole("button", { name: "Actions for" }).click();
  await page.getByRole("menuitem", { name: "Revoke this key and undo its writes" }).click();
  await button(page, "Revoke and roll back 1 memory").click();
  await expect
    .poll(() => api.getMemory({ bank: bank.id, id }))
    .toMatchObject({ value: "Oslo", is_archived: false });
});

test("an unprotected key is pointed out, protected, renamed and limited", async ({
  page,
  api,
  bank,
  serverUrl,
}) => {
  const [name, renamed] = [uniqueName("script"), uniqueName("reader")];
  const expires_at = "2999-01-01T00:00:00.000Z";
  const { id, key } = await api.createKey({ name, role: "coworker", banks: [bank.id], expires_at });
  await page.goto("/keys");
  await expect(page.getByText(/\d+ keys? can delete for good/)).toBeVisible();
  const row = page.getByRole("row", { name });
  await expect(row).toContainText("Deletes for good");
  await row.getByRole("button", { name: "Protect history" }).click();
  await expect(row).toContainText("History protected");
  await expect(row).not.toContainText("Deletes for good");

  await button(page, `Actions for ${name}`).click();
  await page.getByRole("menuitem", { name: "Edit" }).click();
  const dialog = page.getByRole("dialog", { name: "Edit key" });
  await dialog.getByLabel("Name").fill(renamed);
  await dialog.getByLabel("memory:write").uncheck();
  await expectAccessible(page);
  await button(page, "Save key").click();
  await expect(page.getByRole("row", { name: renamed })).toBeVisible();
  expect((await api.listKeys()).keys.find((listed) => listed.id === id)).toMatchObject({
    permissions: ["memory:read"],
    banks: [bank.id],
    protect_history: true,
    expires_at,
  });
  const write = createClient({ url: serverUrl, apiKey: key }).putMemory({
    bank: bank.id,
    key: "k",
    value: 1,
  });
  await expect(write).rejects.toMatchObject({ code: "forbidden" });
});

test("a double click makes one key, whose page shows what it did, on a phone too", async ({
  page,
  api,
  bank,
  serverUrl,
}) => {
  const name = uniqueName("agent");
  await page.goto("/keys");
  await button(page, "New key").click();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Expires").selectOption("In 30 days");
  await button(page, "Create key").dblclick();
  const agent = createClient({ url: serverUrl, apiKey: await shownSecret(page) });
  await button(page, "Done").click();
  expect((await api.listKeys()).keys.filter((key) => key.name === name)).toHaveLength(1);
  await button(page, "New key").click();
  await page.getByLabel("Name").fill(name);
  await expect(page.getByText("Another key has this name")).toBeVisible();
  await button(page, "Cancel").click();

  await agent.remember({ banks: [bank.id], content: "We deploy on Tuesdays." });
  await api.remember({ banks: [bank.id], content: "Somebody else wrote this." });
  await agent.recall({ banks: [bank.id], query: "when do we deploy" });
  await page.setViewportSize({ width: 375, height: 740 });
  const table = page.getByRole("region", { name: "Keys table" });
  await expect.poll(() => table.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);

  await page.getByRole("link", { name }).click();
  await expect(page.getByRole("list", { name: "Changes" })).toContainText("We deploy on Tuesdays.");
  await expect(page.getByText("Somebody else")).toHaveCount(0);
  await expectAccessible(page);
  await page.getByRole("tab", { name: "Recalls" }).click();
  await button(page, "when do we deploy").click();
  await expect(page.getByRole("list", { name: "Ranking" })).toContainText("We deploy on Tuesdays.");
});
