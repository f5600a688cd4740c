import { readFile } from "node:fs/promises";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/test";

test("a dropped file is previewed, imported and exported again", async ({ page, bank, api }) => {
  await page.goto(`/banks/${bank.id}`);
  // The menu opening shows that the page is listening.
  await page.getByRole("button", { name: "Export" }).click();
  await expect(page.getByRole("menuitem", { name: "CSV" })).toBeVisible();
  await page.keyboard.press("Escape");

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["key;value;mood\ntea;Likes green tea;calm\nsum;=1+1;\n"], "notes.csv"));
    return transfer;
  });
  await page.dispatchEvent("main", "dragenter", { dataTransfer });
  await expect(page.getByText("Drop to import")).toBeVisible();
  await page.dispatchEvent("main", "drop", { dataTransfer });

  const dialog = page.getByRole("dialog", { name: "Import notes.csv" });
  await expect(
    dialog.getByRole("list", { name: "The first memories" }).getByText("Likes green tea"),
  ).toBeVisible();
  await expect(dialog.getByText(/"mood".*kept in metadata/)).toBeVisible();
  expect((await api.countMemories({ bank: bank.id })).total).toBe(0);

  let release = () => {};
  await page.route("**/import?*", async (route) => {
    await new Promise<void>((resolve) => {
      release = resolve;
    });
    await route.continue();
  });
  const sent = page.waitForRequest("**/import?*");
  await dialog.getByRole("button", { name: "Import" }).click();
  await sent;
  await expect(dialog.getByRole("progressbar")).toBeVisible();
  release();
  await dialog.getByRole("button", { name: "Done" }).click();
  await expect(page.getByText("Likes green tea")).toBeVisible();

  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "CSV" }).click();
  expect((await download).suggestedFilename()).toBe(`${bank.name}.csv`);
  expect(await readFile(await (await download).path(), "utf8")).toContain(`"sum","'=1+1"`);
});

test("a refused file names its line and field, and an option settles it", async ({ page, bank, api }) => {
  await page.goto(`/banks/${bank.id}`);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  const buffer = Buffer.from("key,value,memory_at\nmove,Moved to Lima,03/04/2024 10:30\n");
  await (await chooser).setFiles({ name: "diary.csv", mimeType: "text/csv", buffer });

  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText(/line 2: memory_at: .* day first or month first/);
  await expect(dialog.getByRole("button", { name: "Import" })).toBeDisabled();
  await dialog.getByLabel("Date order").selectOption("dmy");
  await dialog.getByLabel("Time zone").selectOption("America/Lima");
  await dialog.getByRole("button", { name: "Import" }).click();
  await dialog.getByRole("button", { name: "Done" }).click();
  expect((await api.getMemoryByKey({ bank: bank.id, key: "move" })).memory_at).toBe(
    "2024-04-03T15:30:00.000Z",
  );
});

test.describe("in Oslo", () => {
  test.use({ timezoneId: "Europe/Oslo" });

  test("columns are mapped and skipped, times are local, and a lost connection is retried", async ({
    page,
    context,
    bank,
    api,
  }) => {
    await page.goto(`/banks/${bank.id}`);
    await page.getByRole("button", { name: "Export" }).click();
    await page.getByRole("menuitem", { name: "CSV" }).press("Escape");
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Import", exact: true }).click();
    const buffer = Buffer.from("Who,Note,When,Phone\nAda,We deploy on Tuesdays,2024-03-15 10:30,555 0100\n");
    await (await chooser).setFiles({ name: "team.csv", mimeType: "text/csv", buffer });

    const dialog = page.getByRole("dialog");
    await expect(dialog).toContainText("Which column holds the memories?");
    await expect(dialog.getByRole("list", { name: "Columns" })).toContainText("555 0100");
    for (const [column, label] of [
      ["Who", "Text"],
      ["Note", "Text"],
      ["When", "Happened at"],
      ["Phone", "Skip"],
    ])
      await dialog.getByLabel(`Import ${column} as`).selectOption({ label });
    await expect(dialog.getByRole("list", { name: "The first memories" })).toHaveText(
      /^We deploy on Tuesdays.*10:30/,
    );
    await expectAccessible(page);

    await context.setOffline(true);
    await dialog.getByRole("button", { name: "Import" }).click();
    await expect(dialog.getByRole("alert")).toContainText("The server could not be reached");
    await context.setOffline(false);
    await dialog.getByRole("button", { name: "Try again" }).click();
    await dialog.getByRole("button", { name: "Done" }).click();
    const [{ value, memory_at, metadata }] = (await api.listMemories({ bank: bank.id })).memories;
    expect([value, memory_at, metadata]).toEqual([
      "We deploy on Tuesdays",
      "2024-03-15T09:30:00.000Z",
      { Who: "Ada" },
    ]);
  });
});
