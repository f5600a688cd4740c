import { createClient } from "@/lib/sdk";
import { button, toastOf, undo } from "./support/memories";
import { itemsOf, openItem } from "./support/queue";
import { test as base, expect } from "./support/test";

/** The memory `a` says "lives in Oslo", and changes to `a` to `e` are held. It gives what the bank holds. */
const test = base.extend<{ stored: () => Promise<unknown[]> }>({
  stored: async ({ api, bank, serverUrl }, use) => {
    await api.putMemory({ bank: bank.id, key: "a", value: "lives in Oslo" });
    const { id, key } = await api.createKey({
      name: "suggester",
      permissions: ["memory:propose"],
      banks: [bank.id],
    });
    const memories = [..."abcde"].map((name) => ({
      key: name,
      value: name === "a" ? "lives in Lima" : `fact ${name}`,
    }));
    await createClient({ url: serverUrl, apiKey: key }).writeMemories({ bank: bank.id, memories });
    await api.revokeKey({ id });
    await use(async () =>
      (await api.listMemories({ bank: bank.id, sort: "key", order: "asc" })).memories.map(
        ({ value }) => value,
      ),
    );
  },
});

test("proposals are accepted, edited and rejected by keyboard, and in bulk", async ({
  page,
  bank,
  stored,
}) => {
  await page.goto(`/inbox?bank=${bank.id}`);
  await expect(itemsOf(page)).toHaveCount(5);
  await expect(openItem(page)).toContainText("suggester");
  await expect(openItem(page).locator("del")).toHaveText("Oslo");
  await expect(openItem(page).locator("ins")).toHaveText("Lima");

  await page.keyboard.press("a");
  await expect(itemsOf(page)).toHaveCount(4);
  await page.keyboard.press("e");
  await page.getByLabel("Text to accept").fill("fact b, corrected");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(itemsOf(page)).toHaveCount(3);
  await page.keyboard.press("j");
  await page.keyboard.press("r");
  await expect(itemsOf(page)).toHaveText([/fact c/, /fact e/]);
  await undo(page, "Rejected d");
  await expect(openItem(page)).toContainText("fact d");
  expect(await stored()).toEqual(["lives in Lima", "fact b, corrected"]);

  await button(page, "Select all 3").click();
  await button(page, "Accept").click();
  await expect(toastOf(page, "Accepted 3 changes")).toBeVisible();
  await expect(page.getByText("Nothing to review")).toBeVisible();
  expect(await stored()).toHaveLength(5);
});

test("a double click or a held key makes one decision", async ({ page, bank, stored }) => {
  await page.goto(`/inbox?bank=${bank.id}`);
  await expect(itemsOf(page)).toHaveCount(5);
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down("a");
  await page.keyboard.up("a");
  await expect(openItem(page)).toContainText("fact b");
  // The next card has the same shape, so its button comes up under the pointer.
  await button(page, "Accept").dblclick({ delay: 60 });
  await expect(toastOf(page, "Accepted b")).toBeVisible();
  await page.reload();
  await expect(itemsOf(page)).toHaveCount(3);
  expect(await stored()).toEqual(["lives in Lima", "fact b"]);
});

test("an edit is kept and marked while another item is open, and an empty one is refused", async ({
  page,
  bank,
  stored,
}) => {
  await page.goto(`/inbox?bank=${bank.id}`);
  await button(page, "Edit").click();
  const field = page.getByLabel("Text to accept");
  await field.fill("lives in Quito");
  await itemsOf(page).nth(1).getByRole("button").click();
  await expect(itemsOf(page).first()).toContainText("Unsaved edit");

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await page.keyboard.press("k");
  await expect(field).toHaveValue("lives in Quito");

  await field.fill("  ");
  await button(page, "Accept edited").click();
  await expect(openItem(page).getByRole("alert")).toContainText("This is empty");
  expect(await stored()).toEqual(["lives in Oslo"]);
  await page.keyboard.press("Escape");
  await expect(field).toBeHidden();
});

test("a proposal whose memory changes as it is accepted is refused in plain words", async ({
  page,
  api,
  bank,
  stored,
}) => {
  await page.goto(`/inbox?bank=${bank.id}`);
  await expect(openItem(page)).toContainText("Oslo");
  await page.route("**/inbox?*", async (route) => {
    if (route.request().postData()?.includes("decideProposals"))
      await api.putMemory({ bank: bank.id, key: "a", value: "lives in Rome" });
    await route.fallback();
  });
  await button(page, "Accept").click();
  await expect(toastOf(page, "Not settled")).toContainText(
    "The memory changed while you were looking at it.",
  );
  await expect(page.locator("body")).not.toContainText("if_version");
  await expect(openItem(page).locator("del")).toHaveText("Rome");
  expect(await stored()).toEqual(["lives in Rome"]);
});

test("an accepted note shows what it replaced", async ({ page, api, bank }) => {
  const original = await api.saveNote({ bank: bank.id, body: "Deploy on Friday" });
  const { memory_id } = await api.saveNote({
    bank: bank.id,
    body: "Deploy on Monday",
    status: "pending",
    supersedes: [original.id],
  });
  await page.goto(`/inbox?bank=${bank.id}`);
  await page.getByRole("button", { name: "Accept", exact: true }).click();
  await expect(toastOf(page, "Accepted")).toBeVisible();

  await page.goto(`/banks/${bank.id}?memory=${memory_id}&panel=details`);
  await expect(page.getByRole("list", { name: "Replacements" }).getByRole("listitem")).toHaveText([
    /Deploy on Friday/,
  ]);
});
