import { createClient } from "@/lib/sdk";
import { fillAsAgents } from "./support/agent-bank";
import { CHANGED_FACTS, JUNK, NOTES, REPEATS } from "./support/agent-texts";
import { expectAccessible } from "./support/axe";
import { button, panelOf, toastOf, undo } from "./support/memories";
import { newMember } from "./support/people";
import { itemsOf, openItem, queueOf, untilFound } from "./support/queue";
import { expect, test } from "./support/test";

const ID = /[0-9a-f]{8}-[0-9a-f]{4}-/;

test("the queue of 200 remembered texts is cleared with one key for each item, and recall is then current", async ({
  api,
  browser,
  serverUrl,
}) => {
  test.slow();
  // An account of its own, so that Home shows this bank alone.
  const { page } = await newMember(api, browser, serverUrl);
  const permissions = ["memory:read", "memory:write", "bank:manage", "key:manage"];
  const { key } = await (
    await page.request.post("/api/v1/keys", { data: { name: "setup", permissions } })
  ).json();
  const member = createClient({ url: serverUrl, apiKey: key });
  const bank = (await member.createBank({ name: "project-parcels" })).id;
  const [agent] = await fillAsAgents(member, serverUrl, bank);
  await untilFound(member, bank);
  expect((await member.countMemories({ bank })).total).toBe(200);

  await page.goto("/");
  const group = (name: string) => queueOf(page).getByRole("region", { name }).getByRole("listitem");
  for (const name of ["Conflicts", "Repeats", "Likely junk"]) await expect(group(name)).toHaveCount(10);
  await expect(itemsOf(page)).toHaveCount(30);
  await expect(openItem(page)).toContainText(/Older.*Heroku.*claude-code.*never recalled.*Newer.*Fly\.io/s);
  await expect(page.getByRole("list", { name: "New", exact: true })).toContainText("run task-436");
  expect(await page.getByRole("main").innerText()).not.toMatch(ID);
  await expectAccessible(page);

  const steps = [
    ...[...CHANGED_FACTS, ...REPEATS].map(({ newer }) => [newer, "n"]),
    ...JUNK.map((text) => [text, "a"]),
  ];
  for (const [text, press] of steps) {
    await expect(openItem(page)).toContainText(text);
    await page.keyboard.press(press);
  }
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  await expect(toastOf(page, `Archived “${JUNK.at(-1)}”`)).toBeVisible();

  for (const { older, newer, question } of CHANGED_FACTS) {
    const { block } = await agent.recall({ banks: [bank], query: question });
    expect(block).toContain(newer);
    expect(block).not.toContain(older);
  }
  expect((await member.countMemories({ bank })).total).toBe(NOTES.length + 20);

  await agent.remember({ banks: [bank], content: "Trolleys are counted every Friday.", run_id: "stocktake" });
  await page.reload();
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  await expect(page.getByRole("list", { name: "New", exact: true }).getByRole("button")).toHaveText([
    "Trolleys are counted every Friday.",
  ]);
  await expect(page.getByRole("figure", { name: "Writes and recalls by day" })).toContainText(
    /Writes201Recalls10/,
  );
  await page.goto(`/banks/${bank}/activity`);
  await expect(page.getByRole("list", { name: "Changes" })).toContainText("Trolleys");
  expect(await page.getByRole("main").innerText()).not.toMatch(ID);
  await page.close();
});

test("each way to settle a pair is undone, and like items are settled together", async ({
  page,
  api,
  bank,
}) => {
  const { older, newer } = CHANGED_FACTS[2];
  for (const content of [older, newer, ...JUNK.slice(0, 3)])
    await api.remember({ banks: [bank.id], content });
  await untilFound(api, bank.id);
  const stored = async () =>
    (await api.listMemories({ bank: bank.id, search: "upload", order: "asc" })).memories.map(
      ({ value }) => value,
    );
  const { keyboard } = page;
  async function expectThenUndo(toast: string, values: string[]) {
    await expect(toastOf(page, toast)).toBeVisible();
    await expect(openItem(page)).toContainText("ok");
    expect(await stored()).toEqual(values);
    await keyboard.press("ControlOrMeta+z");
    await expect(openItem(page)).toContainText("Older");
    await expect.poll(stored).toEqual([older, newer]);
  }
  await page.goto(`/banks/${bank.id}/health`);
  await expect(openItem(page).locator("mark")).toHaveText(["10", "25"]);

  await keyboard.press("o");
  await expectThenUndo(`Kept “${older}”`, [older]);
  await keyboard.press("b");
  await expectThenUndo("Kept both", [older, newer]);
  const merged = "The upload limit is 25 MB, or 10 MB on the free plan.";
  await keyboard.press("m");
  await page.getByLabel("One text in place of both").fill(merged);
  await keyboard.press("ControlOrMeta+Enter");
  await expectThenUndo("Merged into", [merged]);

  await keyboard.press("e");
  await expect(panelOf(page)).toContainText(newer);
  await keyboard.press("Escape");
  await expect(panelOf(page)).toBeHidden();

  await page.getByRole("button", { name: /^Likely junk/ }).click();
  await expect(itemsOf(page)).toHaveCount(3);
  await keyboard.press("l");
  await expect(page.getByText("3 selected")).toBeVisible();
  await expectAccessible(page);
  await keyboard.press("a");
  await expect(page.getByText("No likely junk")).toBeVisible();
  await undo(page, "Archived 3 memories");
  await expect(itemsOf(page)).toHaveCount(3);
  await button(page, "Not junk").click();
  await expect(toastOf(page, "Kept “ok”")).toBeVisible();
  await page.reload();
  await expect(itemsOf(page)).toHaveCount(2);
});

test("a stuck task is reopened from the queue", async ({ page, api, bank }) => {
  const plan = { bank: bank.id, plan_key: "launch" };
  await api.createTaskGraph({
    ...plan,
    plan_summary: "Launch",
    tasks: [{ key: "spec", description: "Write the spec" }],
  });
  await api.putMemory({ bank: bank.id, key: "launch/spec", status: "failed", summary: "The wiki was down." });
  await page.goto(`/banks/${bank.id}/health`);
  await expect(openItem(page)).toContainText(/It failed.*Write the spec.*The wiki was down/s);
  await page.keyboard.press("r");
  await expect(toastOf(page, "Reopened launch/spec")).toBeVisible();
  expect((await api.claimTask({ ...plan, worker: "robin" })).task).toMatchObject({ key: "launch/spec" });
});
