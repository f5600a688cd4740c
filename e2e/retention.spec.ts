import { expect, test } from "./support/test";

test("a rule is previewed before it is saved, and its run is logged", async ({ page, api, bank }) => {
  const memories = [
    { key: "scratch", value: "x", tier: "working" as const },
    { key: "pinned", value: "x", tier: "working" as const, is_locked: true },
    { key: "background", value: "x" },
  ];
  await api.writeMemories({ bank: bank.id, memories });
  await page.goto(`/banks/${bank.id}/retention`);
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview).toContainText("would touch nothing");

  const days = page.getByLabel("Days unchanged, working");
  await days.fill("0");
  await expect(days).toHaveAccessibleDescription(/^Enter a number of days above 0/);
  await expect(page.getByRole("button", { name: "Save rules" })).toBeDisabled();
  await expect(page.getByText(/working_age_days|Too small/)).toHaveCount(0);

  // About ten milliseconds.
  await days.fill("0.0000001");
  await expect(preview).toContainText("Archive 1 memory");
  await expect(preview.getByRole("listitem")).toHaveText([/scratch/]);
  expect(await api.getRetention({ bank: bank.id })).toMatchObject({ rules: { working_age_days: null } });

  await page.getByRole("button", { name: "Save rules" }).click();
  await expect(page.getByText("This bank has rules of its own")).toBeVisible();
  await page.getByRole("button", { name: "Run saved rules now" }).click();
  await expect(page.getByRole("table", { name: "Sweeps" })).toContainText("1 memory archived", {
    timeout: 20_000,
  });
  expect(await api.getMemoryByKey({ bank: bank.id, key: "scratch" })).toMatchObject({ is_archived: true });
});

test("the reader shows a thread in order, and says how its summary was made", async ({ page, api, bank }) => {
  const { id } = await api.createThread({ bank: bank.id, title: "Trip planning" });
  const said = ["I prefer trains.", "Noted.", "<b>When</b> do we leave?", "On Monday."];
  await api.saveMessages({
    bank: bank.id,
    thread_id: id,
    messages: said.map((content) => ({ role: "user", content })),
  });
  await api.runRetention({ bank: bank.id, processor: "summarizer" });
  await expect
    .poll(async () => (await api.getBank({ bank: bank.id })).pending_jobs, { timeout: 20_000 })
    .toBe(0);

  await page.goto(`/banks/${bank.id}/threads`);
  await page.getByRole("button", { name: "Trip planning" }).click();
  await expect(page.getByRole("list", { name: "Messages" }).getByRole("listitem")).toHaveText([
    /key sentences.*I prefer trains/,
    /<b>When<\/b>/,
    /On Monday/,
  ]);
});
