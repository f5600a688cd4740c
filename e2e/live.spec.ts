import type { Page } from "@playwright/test";
import { startServerProcess } from "@/lib/testing/server-process";
import { createTestStorage } from "@/lib/testing/storage";
import { expect, signedOut, signIn, test, uniqueName } from "./support/test";

/** The names of the operations that the page reads from now on. */
function readsOf(page: Page) {
  const names: string[] = [];
  page.on("request", (request) => names.push(...(request.url().match(/(?<=\/dashboard\/read\/)\w+/) ?? [])));
  return names;
}

test("an agent's write shows in more open tabs than a browser has connections, and reloads nothing else", async ({
  page,
  context,
  api,
  bank,
}) => {
  const tabs = [page];
  while (tabs.length < 7) tabs.push(await context.newPage());
  for (const tab of tabs) await tab.goto(`/banks/${bank.id}`, { waitUntil: "networkidle" });
  const reads = readsOf(page);
  await api.putMemory({ bank: bank.id, key: "first", value: "We deploy on Tuesdays." });
  for (const tab of tabs) await expect(tab.locator("main")).toContainText("We deploy on Tuesdays.");
  expect(reads).toContain("previewMemories");
  expect(reads).not.toContain("listBanks");

  // The tab that held the stream is among them.
  for (const tab of tabs.slice(1)) await tab.close();
  await api.putMemory({ bank: bank.id, key: "second", value: "Releases need two reviews." });
  await expect(page.locator("main")).toContainText("Releases need two reviews.");
});

test("the first screen's data comes with the page", async ({ page, api, bank }) => {
  await api.putMemory({ bank: bank.id, key: "k", value: "We deploy on Tuesdays." });
  const reads = readsOf(page);
  const inBank = ["", "/health", "/board", "/plans"];
  const paths = ["/", "/inbox", "/users", "/traces", "/activity"];
  // Without its stream, a page reads only what it lacks.
  await page.addInitScript(() =>
    Object.assign(window, {
      EventSource: class {
        close() {}
      },
    }),
  );
  for (const path of [...paths, ...inBank.map((rest) => `/banks/${bank.id}${rest}`)]) {
    // A server that is slow, as on a page's first visit, leaves reads to the browser.
    await expect(async () => {
      reads.length = 0;
      await page.goto(path);
      await expect(
        page.getByRole("navigation", { name: "Main" }).locator('a[href^="/banks/"]'),
      ).not.toHaveCount(0);
      await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
      expect(reads, path).toEqual([]);
    }).toPass({ timeout: 20_000 });
  }
});

test("a hidden tab lets its stream go, and catches up when it is shown", async ({ page, api, bank }) => {
  const setHidden = (value: boolean) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  const streaming = page.waitForResponse("**/api/dashboard/updates?*");
  await page.goto(`/banks/${bank.id}`);
  const stream = (await streaming).request();
  const closed = page.waitForEvent("requestfailed", (request) => request === stream);
  await setHidden(true);
  await closed;
  await api.putMemory({ bank: bank.id, key: "k", value: "Written while nobody looked." });
  await setHidden(false);
  await expect(page.locator("main")).toContainText("Written while nobody looked.");
});

test("a double submit makes one change", async ({ page, api }) => {
  const name = uniqueName("twice");
  await page.goto("/keys", { waitUntil: "networkidle" });
  await page
    .getByRole("button", { name: /^(New|Create) key/ })
    .first()
    .click();
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  await page.getByRole("dialog").evaluate((dialog) => {
    const form = dialog.closest("form") ?? dialog.querySelector("form")!;
    form.requestSubmit();
    form.requestSubmit();
  });
  await expect(page.getByRole("dialog")).toContainText("cairn_");
  expect((await api.listKeys()).keys.filter((key) => key.name === name)).toHaveLength(1);
});

test("Status says when the server is away, and recovers by itself", async ({ browser }) => {
  const storage = await createTestStorage();
  let server = await startServerProcess({ ...storage.env, CAIRN_SHUTDOWN_SECONDS: "600" });
  const page = await browser.newPage({ baseURL: server.url, storageState: signedOut });
  try {
    await signIn(page);
    await page.goto("/admin/status", { waitUntil: "networkidle" });
    const [green, away] = [
      page.getByText("The database is answering"),
      page.getByText("The server is away."),
    ];
    await expect(green).toBeVisible();

    expect(await server.stop()).toBe(0);
    await expect(away).toBeVisible();
    await expect(green).toBeHidden();
    await page.getByRole("navigation", { name: "Main" }).getByRole("link").first().click();
    await expect(page.getByText("once the server is back")).toBeVisible();

    server = await startServerProcess({ ...storage.env, PORT: new URL(server.url).port });
    await expect(green).toBeVisible();
    await expect(away).toBeHidden();
  } finally {
    await page.close();
    await server.stop();
    await storage.remove();
  }
});
