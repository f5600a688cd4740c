import { createClient } from "@/lib/sdk";
import { expectAccessible } from "./support/axe";
import { button, openMemory, panelOf, toastOf, undo } from "./support/memories";
import { expect, test, uniqueName } from "./support/test";

const numbers = (count: number) => Array.from({ length: count }, (_, n) => n);

test("an owner finds a key's burst, revokes it, rolls back and settles a conflict", async ({
  page,
  api,
  bank,
  serverUrl,
}) => {
  const offices = numbers(30).map((n) => ({ key: `office-${n}`, value: `Office unit${n} is in Oslo` }));
  await api.writeMemories({ bank: bank.id, memories: offices });
  const name = uniqueName("rogue");
  const { key } = await api.createKey({ name, permissions: ["memory:write"], banks: [bank.id] });
  const rogue = createClient({ url: serverUrl, apiKey: key });
  const recalled = async (client = api) =>
    (await client.recall({ banks: [bank.id], query: "office unit7" })).block;

  await page.goto(`/banks/${bank.id}/activity`);
  await expect(page.getByRole("heading", { name: "30 writes" })).toBeVisible();
  await rogue.writeMemories({
    bank: bank.id,
    memories: [
      ...offices.map((office) => ({ ...office, value: office.value.replace("Oslo", "Atlantis") })),
      ...numbers(20).map((n) => ({
        key: `junk-${n}`,
        value: `Every office moved to Atlantis, says memo ${n}`,
      })),
    ],
  });
  expect(await recalled(rogue)).toContain("Atlantis");
  const changes = page.getByRole("list", { name: "Changes" });
  await expect(changes).toContainText("junk-19");
  const edited = await api.putMemory({
    bank: bank.id,
    key: "office-7",
    value: "Office unit7 is in Atlantis, floor 2",
  });

  await page.reload();
  await page
    .getByRole("figure", { name: "Writes over time" })
    .getByRole("button", { name: /: (5[01]|8[01])$/ })
    .click();
  await page.getByLabel("Actor").selectOption({ label: `${name} (50)` });
  await expectAccessible(page);
  await button(page, "Revoke this key and undo its writes").click();

  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("49 memories will be rolled back. 1 conflict");
  await dialog
    .getByRole("radiogroup", { name: "Decision for office-7" })
    .getByRole("radio", { name: "Roll back" })
    .click();
  await expectAccessible(page);
  await button(page, "Revoke and roll back 50 memories").click();
  await expect(toastOf(page, "Rolled back 50 memories")).toBeVisible();

  const block = await recalled();
  expect(block).toContain("Office unit7 is in Oslo");
  expect(block).not.toContain("Atlantis");
  await expect(recalled(rogue)).rejects.toMatchObject({ status: 401 });

  await openMemory(page, edited);
  await panelOf(page).getByRole("tab", { name: "Context" }).click();
  await expect(page.getByRole("list", { name: "Recipients" })).toContainText(name);
});

test("the past can be browsed, compared and gone back to, but not from a stale preview", async ({
  page,
  api,
  bank,
}) => {
  const { created_at } = await api.putMemory({ bank: bank.id, key: "city", value: "Oslo" });
  await api.putMemory({ bank: bank.id, key: "city", value: "Lima" });
  const city = async () => (await api.getMemoryByKey({ bank: bank.id, key: "city" })).value;

  await page.goto(`/banks/${bank.id}/past?at=${created_at}`);
  await expect(page.getByRole("list", { name: "Memories as they were" })).toContainText("Oslo");
  await page.getByRole("radio", { name: "Compare" }).click();
  await expect(page.getByRole("list", { name: "Differences" })).toContainText("Lima");

  await button(page, "Roll back to this moment…").click();
  await button(page, "Roll back 1 memory").waitFor();
  await api.putMemory({ bank: bank.id, key: "pet", value: "cat" });
  await button(page, "Roll back 1 memory").click();
  await expect(page.getByRole("dialog")).toContainText("changed since the preview");
  await button(page, "Roll back 2 memories").click();
  await expect.poll(city).toBe("Oslo");
  await undo(page, "Rolled back 2 memories");
  await expect.poll(city).toBe("Lima");
});
