import { createClient } from "@/lib/sdk";
import { button, keysOf, panelOf, toastOf, valueBox } from "./support/memories";
import { newMember } from "./support/people";
import { expect, test } from "./support/test";

const KEY = "gotchas/tide-feed";

test("on the sample data: find, edit, compare, restore, archive, then make, use and revoke a key", async ({
  api,
  browser,
  baseURL,
}) => {
  test.slow();
  const { page } = await newMember(api, browser, baseURL);
  const panel = panelOf(page);
  await button(page, "Load sample data").click();
  await page
    .getByRole("navigation", { name: "Main" })
    .getByRole("link", { name: "project-sample-ferries" })
    .click();
  await page.waitForURL(/\/banks\//);
  const bank = page.url().split("/").at(-1)!;

  async function recallInPlayground() {
    const returnTo = page.url();
    await page.goto(
      `/playground?${new URLSearchParams({ bank, view: "block", q: "when does the tide feed fail" })}`,
    );
    const block = page.getByRole("tabpanel", { name: "Exact block" });
    await expect(block).toBeVisible();
    const text = await block.innerText();
    await page.goto(returnTo);
    return text;
  }

  await test.step("find", async () => {
    await expect(keysOf(page).first()).toBeVisible();
    await page.getByRole("searchbox", { name: "Search memories" }).pressSequentially('"TIDE-f"');
    await expect(keysOf(page)).toHaveText([KEY]);
    await expect(keysOf(page).locator("mark")).toHaveText("tide-f");
    await keysOf(page).click();
  });

  const original = await valueBox(page).inputValue();
  await test.step("edit and compare", async () => {
    await valueBox(page).fill(`${original} Ask the harbour master.`);
    await button(page, "Save").click();
    await expect(toastOf(page, `Saved ${KEY}`)).toBeVisible();
    await panel.getByRole("tab", { name: "History" }).click();
    await expect(panel.locator("ins")).toHaveText("Ask the harbour master.");
    await expect(panel.locator("del")).toHaveCount(0);
  });

  await test.step("restore", async () => {
    await button(page, "Restore this version").first().click();
    await expect(panel.locator("del")).toHaveText("Ask the harbour master.");
    await panel.getByRole("tab", { name: "Edit" }).click();
    await expect(valueBox(page)).toHaveValue(original);
  });

  await test.step("archive, and see it leave recall", async () => {
    expect(await recallInPlayground()).toContain(original);
    await button(page, "Archive").click();
    await expect(toastOf(page, `Archived ${KEY}`)).toBeVisible();
    await expect(page.getByText("No memory matches")).toBeVisible();
    expect(await recallInPlayground()).not.toContain(original);
  });

  await test.step("make a key, write with it and revoke it", async () => {
    await page.getByRole("link", { name: "Agents", exact: true }).click();
    await page.getByRole("link", { name: "API keys" }).click();
    await page.waitForURL("**/keys");
    await page.getByRole("button", { name: /key/i }).first().click();
    await page.getByLabel("Name").fill("Deck agent");
    await page.getByRole("checkbox", { name: "memory:write" }).check();
    await page.getByRole("dialog").getByRole("button", { name: "Create key" }).click();
    const apiKey = await page
      .getByRole("dialog", { name: "Copy your key" })
      .locator("pre")
      .first()
      .innerText();
    await button(page, "Done").click();

    const agent = createClient({ url: baseURL, apiKey });
    await agent.putMemory({ bank, key: "from-the-agent", value: "The Petrel is in dry dock." });
    await button(page, "Actions for Deck agent").click();
    await page.getByRole("menuitem", { name: "Revoke", exact: true }).click();
    await button(page, "Revoke key").click();
    await expect(toastOf(page, "Revoked Deck agent")).toBeVisible();
    await expect(agent.putMemory({ bank, key: "late", value: 1 })).rejects.toMatchObject({
      code: "unauthorized",
    });

    await page.getByRole("link", { name: /^Home/ }).click();
    await page.getByRole("button", { name: /from-the-agent.*dry dock/ }).click();
    await expect(valueBox(page)).toHaveValue("The Petrel is in dry dock.");
  });
  await page.close();
});
