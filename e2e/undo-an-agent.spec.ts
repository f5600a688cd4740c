import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { connectAgent } from "./support/connect";
import { button, toastOf } from "./support/memories";
import { expect, test } from "./support/test";

const turns = Array.from({ length: 90 }, (_, n) => ({
  key: `turn:${n}`,
  value: `${n % 2 ? "Ada" : "Bo"}: On day ${n} we walked to hut ${n * 7}.`,
  memory_at: new Date(Date.UTC(2023, 4, 1 + Math.floor(n / 15))).toISOString(),
  document_id: `chat-${Math.floor(n / 15)}`,
}));

/** The export's active memories, without what records how they came to be as they are. */
async function exportContents(page: Page, bank: string) {
  await page.goto(`/banks/${bank}`);
  await button(page, "Export").click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "JSON Lines" }).click();
  return (await readFile(await (await download).path(), "utf8"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter((record) => record.key !== undefined && !record.is_archived)
    .map(({ version, history, written_at, updated_at, author, ...contents }) => contents);
}

test("one rollback undoes an agent that overwrote, deleted and added memories", async ({
  page,
  bank,
  api,
}) => {
  await page.goto(`/banks/${bank.id}`);
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Import").click();
  const buffer = Buffer.from(turns.map((turn) => JSON.stringify(turn)).join("\n"));
  await (await chooser).setFiles({ name: "chat.jsonl", mimeType: "application/x-ndjson", buffer });
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await button(page, "Done").click();
  const before = await exportContents(page, bank.id);
  expect(before).toHaveLength(turns.length);

  const agent = await connectAgent(page, bank.id);
  const moment = (await api.listKeys()).keys[0]!.created_at;
  for (let n = 0; n < 20; n++) {
    await agent.call("write_memory", { key: turns[n * 4]!.key, value: `Nobody walked on day ${n}.` });
    await agent.call("delete_memory", { key: turns[n * 4 + 1]!.key });
    await agent.call("write_memory", { key: `rumour-${n}`, value: `Hut ${n} burned down.` });
  }
  await agent.client.close();

  await page.goto(`/banks/${bank.id}/past?view=compare&at=${moment}`);
  await expect(page.getByRole("heading", { name: /20 added/ })).toBeVisible();
  await button(page, "Roll back to this moment…").click();
  await button(page, "Roll back 60 memories").click();
  await expect(toastOf(page, "Rolled back 60 memories")).toBeVisible();

  await expect(page.getByText("Nothing differs between these moments")).toBeVisible();
  expect(await exportContents(page, bank.id)).toEqual(before);
});
