import type { Page } from "@playwright/test";
import { openMemory, panelOf, valueBox } from "./support/memories";
import { DASHBOARD_ROUTES, settled } from "./support/pages";
import { expect, test, uniqueName } from "./support/test";

const MARKUP =
  '</script><b data-stored>bold</b> [link](javascript:void(0)) <a href="javascript:void(0)">a</a>';

async function expectInert(page: Page) {
  await settled(page);
  await expect(page.locator('[data-stored], a[href^="javascript:" i]'), page.url()).toHaveCount(0);
}

test("stored HTML, Markdown and javascript: links stay text on every page", async ({ page, api, bank }) => {
  test.slow();
  await api.updateBank({ bank: bank.id, name: `${uniqueName("a")} ${MARKUP}`, description: MARKUP });
  const fields = { bank: bank.id, key: MARKUP, summary: MARKUP, description: MARKUP, tags: [MARKUP] };
  await api.putMemory({ ...fields, value: "plain" });
  const memory = await api.putMemory({
    ...fields,
    value: MARKUP,
    metadata: {
      episode: { task: MARKUP },
      recording: { provider: "url", ref: "https://example.com/a.mp4", title: MARKUP },
    },
  });
  await api.createTaskGraph({
    bank: bank.id,
    plan_key: "plan",
    plan_summary: MARKUP,
    tasks: [{ key: "task", description: MARKUP }],
  });
  const user = `${uniqueName("u")} ${MARKUP}`;
  const userMemory = await api.putMemory({ ...fields, bank: `user-${user}`, value: MARKUP });
  await api.recall({ banks: [bank.id], query: MARKUP });

  await openMemory(page, memory);
  await expect(valueBox(page)).toHaveValue(MARKUP);
  await expect(page.getByRole("table").getByText(MARKUP).first()).toBeVisible();
  await page.getByLabel("Id or address").fill("javascript:void(0)");
  await expect(page.getByText("must be an https URL")).toBeVisible();
  await expectInert(page);
  await page.getByRole("button", { name: "Discard" }).click();
  for (const tab of ["History", "Context"]) {
    await panelOf(page).getByRole("tab", { name: tab }).click();
    await expect(panelOf(page).getByRole("tabpanel")).toContainText("<b data-stored>");
    await expectInert(page);
  }

  const query = new URLSearchParams({ bank: bank.id, q: "<b data-stored>", plan: "plan" });
  for (const route of DASHBOARD_ROUTES) {
    await page.goto(`${route.replace("[id]", bank.id).replace("[user]", encodeURIComponent(user))}?${query}`);
    await expectInert(page);
  }
  await api.deleteBank({ bank: userMemory.bank_id });
});
