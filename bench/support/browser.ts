import { type BrowserContext, chromium } from "@playwright/test";
import { chromiumPath } from "@/lib/testing/programs";
import { TEST_ADMIN } from "@/lib/testing/server-process";

/** Gives `work` a Chromium that is signed in to the server as its admin. */
export async function withBrowser<T>(url: string, work: (context: BrowserContext) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: ["--disable-gpu"] });
  try {
    const context = await browser.newContext({ baseURL: url, viewport: { width: 1360, height: 860 } });
    const page = await context.newPage();
    await page.goto("/sign-in", { waitUntil: "networkidle" });
    await page.getByLabel("Email").fill(TEST_ADMIN.email);
    await page.getByLabel("Password", { exact: true }).fill(TEST_ADMIN.password);
    await page.keyboard.press("Enter");
    await page.waitForURL(({ pathname }) => pathname !== "/sign-in");
    await page.close();
    return await work(context);
  } finally {
    await browser.close();
  }
}
