import type { Page } from "@playwright/test";
import { mcpClient } from "@/lib/testing/mcp";

/** Makes a key on the Connect page, and connects with the settings that it shows. */
export async function connectAgent(page: Page, bank: string) {
  await page.goto(`/connect?bank=${bank}&tools=full`);
  await page.getByRole("button", { name: "Create a key" }).click();
  const settings = await page
    .getByRole("tabpanel")
    .filter({ hasText: /cairn_\w{48}/ })
    .innerText();
  return mcpClient(/http:[^\s'"]+/.exec(settings)![0], /cairn_\w{48}/.exec(settings)![0]);
}
