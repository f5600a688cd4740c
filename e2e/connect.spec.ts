import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scratchMachine } from "@/lib/testing/coding-agents";
import { expect, test, uniqueName } from "./support/test";

test("the Connect page's command works as pasted, and a conversation shows what it saved and was given", async ({
  page,
  api,
  bank,
}) => {
  await page.goto(`/connect?bank=${bank.id}&agent=codex`);
  await page.getByRole("button", { name: "Add a setup key" }).click();
  const command = await page.getByText(/^cairn connect codex .*--setup-key/).innerText();
  const folder = mkdtempSync(join(tmpdir(), "cairn-connect-"));
  const { cairn, hook } = scratchMachine(folder, { url: "", token: "" });
  expect(await cairn(`${command.replace("cairn ", "")} --yes`)).toMatchObject({ code: 0 });

  const session_id = uniqueName("conversation");
  await api.putMemory({ bank: bank.id, key: "tests", value: "The payment tests hang without STRIPE_MOCK=1" });
  await hook("codex", "UserPromptSubmit", { session_id, prompt: "Why do the payment tests hang?" });
  await hook("codex", "Stop", { session_id, last_assistant_message: "They wait for a webhook." });
  rmSync(folder, { recursive: true });

  await page.goto(`/traces?run=${session_id}`);
  await page.getByRole("link", { name: "See what it saved" }).click();
  await expect(page.getByText("They wait for a webhook.")).toBeVisible();
  await page.getByRole("link", { name: "See what it was given" }).click();
  await page.getByRole("button", { name: "Why do the payment tests hang?" }).click();
  await expect(page.getByText("STRIPE_MOCK=1")).toBeVisible();
});
