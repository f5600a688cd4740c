import { expect, type Page } from "@playwright/test";
import type { Client } from "@/lib/contract";

export const queueOf = (page: Page) => page.getByRole("region", { name: "Queue", exact: true });
export const itemsOf = (page: Page) => queueOf(page).locator("section > ul > li");
export const openItem = (page: Page) => queueOf(page).locator("li[aria-current]");

/** Conflicts, repeats and credentials are found by jobs. */
export async function untilFound(api: Pick<Client, "getBank">, bank: string) {
  await expect.poll(async () => (await api.getBank({ bank })).pending_jobs, { timeout: 60_000 }).toBe(0);
}
