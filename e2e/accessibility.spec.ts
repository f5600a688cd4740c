import { createClient } from "@/lib/sdk";
import { expectAccessible } from "./support/axe";
import { button, keysOf, panelOf, toastOf, valueBox } from "./support/memories";
import { DASHBOARD_ROUTES, settled } from "./support/pages";
import { expect, signedOut, test, uniqueName } from "./support/test";

test.describe("with the sample data", () => {
  let sampleBank: string | undefined;

  test.beforeEach(async ({ page, api }) => {
    if (sampleBank) return;
    await page.goto("/welcome");
    await settled(page);
    await button(page, "Load sample data").click();
    await page.waitForURL("/");
    sampleBank = (await api.getBank({ bank: "project-sample-ferries" })).id;
    await api.recall({ banks: [sampleBank], query: "seat holds" });
  });

  for (const route of DASHBOARD_ROUTES) {
    test(`axe finds nothing serious on ${route}`, async ({ page }) => {
      const path = route.replace("[id]", sampleBank!).replace("[user]", "sample-mira");
      const response = await page.goto(
        route === "/playground" ? `${path}?bank=${sampleBank}&q=seat+holds` : path,
      );
      expect(response?.status()).toBe(200);
      await settled(page);
      await expect(page.getByText("This could not be loaded")).toHaveCount(0);
      await expectAccessible(page);

      await page.setViewportSize({ width: 375, height: 740 });
      const overflows = (elements: Element[]) =>
        elements.map((element) => element.scrollWidth - element.clientWidth);
      const widest = async () =>
        Math.max(...(await page.locator("main, [data-page]").evaluateAll(overflows)));
      await expect.poll(widest, "pixels past a phone's width").toBe(0);
    });
  }

  test("axe finds nothing serious on a plan's graph", async ({ page }) => {
    await page.goto(`/banks/${sampleBank}/plans?plan=storm-rebooking`);
    await page.locator(".react-flow__node").first().waitFor();
    await expectAccessible(page);
  });
});

test("axe finds nothing serious in the editor, history, menus and dialogs", async ({ page, api, bank }) => {
  test.slow();
  const memory = { bank: bank.id, key: "k", tags: ["tag"], status: "running" };
  await api.putMemory({ ...memory, value: { seats: 1, open: true } });
  await api.putMemory({
    ...memory,
    value: { seats: 2, note: "text" },
    metadata: { recording: { provider: "youtube", ref: "abcdefgh123" } },
  });
  await page.goto(`/banks/${bank.id}?q=seats`);
  await page.getByLabel("Select k").click();
  await keysOf(page).click();
  await valueBox(page).fill('{"seats": 3,}');
  await expect(page.getByRole("button", { name: /^Line 1/ })).toBeVisible();
  await api.putMemory({ ...memory, value: { seats: 4 } });
  await expect(button(page, "Save mine")).toBeVisible();
  await expectAccessible(page);

  await button(page, "Keep theirs").click();
  await toastOf(page, "Discarded").hover();
  for (const tab of ["History", "Context"]) {
    await panelOf(page).getByRole("tab", { name: tab }).click();
    await settled(page);
    await expectAccessible(page);
  }
  await button(page, "Close panel").click();

  for (const name of [/^Tag$/, /^Account menu/, /^Open commands/, /^Add a bank/, /^Delete$/]) {
    await page.getByRole("button", { name }).click();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  }

  await page.setViewportSize({ width: 375, height: 740 });
  await expectAccessible(page);
  await button(page, "Open navigation").click();
  await expectAccessible(page);
});

test("axe finds nothing serious in a proposal, a thread, a trace, checks and an outline", async ({
  page,
  api,
  bank,
  baseURL,
}) => {
  test.slow();
  const { id, key } = await api.createKey({
    name: "proposer",
    permissions: ["memory:propose"],
    banks: [bank.id],
  });
  await api.putMemory({ bank: bank.id, key: "diet", value: "allergic to shellfish" });
  await createClient({ url: baseURL, apiKey: key }).writeMemories({
    bank: bank.id,
    memories: [{ key: "diet", value: "allergic to nuts" }],
  });
  await api.revokeKey({ id });
  const thread = await api.createThread({ bank: bank.id, title: "Dinner" });
  await api.saveMessages({
    bank: bank.id,
    thread_id: thread.id,
    messages: [{ role: "user", content: "No prawns." }],
  });
  await api.saveChecks({ bank: bank.id, checks: [{ query: "allergic", expected: ["diet"] }] });
  await api.createTaskGraph({
    bank: bank.id,
    plan_key: "plan",
    plan_summary: "Dinner",
    tasks: [{ key: "shop", description: "Buy rice" }],
  });
  const { trace_id } = await api.recall({ banks: [bank.id], query: "allergic" });

  const textByPath = {
    [`/inbox?bank=${bank.id}`]: "nuts",
    [`/banks/${bank.id}/threads?thread=${thread.id}`]: "No prawns.",
    [`/traces?bank=${bank.id}&trace=${trace_id}`]: "diet",
    [`/banks/${bank.id}/checks`]: "allergic",
    [`/banks/${bank.id}/plans?plan=plan&view=outline`]: "Buy rice",
  };
  for (const [path, text] of Object.entries(textByPath)) {
    await page.goto(path);
    await expect(page.getByRole("main")).toContainText(text);
    await expectAccessible(page);
  }
});

test.describe("signed out", () => {
  test.use({ storageState: signedOut });

  test("axe finds nothing serious on the pages outside the dashboard", async ({ page, api }) => {
    const invitation = await api.inviteAccount({ email: `${uniqueName("invited")}@example.com` });
    for (const path of ["/sign-in", "/setup", invitation.path, "/no-such-page"]) {
      await page.goto(path);
      await settled(page);
      await expectAccessible(page);
    }
  });
});
