import type { Page } from "@playwright/test";
import { mcpClient } from "@/lib/testing/mcp";
import { expectAccessible } from "./support/axe";
import { button, undo } from "./support/memories";
import { admin, expect, test } from "./support/test";

const tasks = [
  { key: "spec", description: "Write the spec" },
  { key: "api", description: "Build the API", depends_on: ["spec"] },
  { key: "ui", description: "Build the page", depends_on: ["spec"] },
  { key: "ship", description: "Ship it", depends_on: ["api"] },
];
const plan = { plan_key: "launch", plan_summary: "Launch search", tasks };

const card = (page: Page, key: string) => page.locator(`[data-task="launch/${key}"]`);
const places = (page: Page) => Promise.all(tasks.map(({ key }) => card(page, key).boundingBox()));

async function expectAllInView(page: Page, count: number) {
  await expect(page.locator("[data-task]")).toHaveCount(count);
  for (const each of await page.locator("[data-task]").all())
    await expect(each).toBeInViewport({ ratio: 0.99 });
}

test("the graph follows an MCP client, lays itself out again, and a person edits a dependency by hand", async ({
  page,
  api,
  bank,
  serverUrl,
}) => {
  const agent = await mcpClient(`${serverUrl}/api/mcp/${bank.id}`, admin.key);
  const claim = async () => (await agent.call("claim_task", { plan_key: "launch", worker: "robin" })).task;
  const finish = ({ key, claim_id }) => agent.call("finish_task", { key, claim_id, result: "ok" });
  const dependenciesOfShip = async () =>
    (await api.getMemoryByKey({ bank: bank.id, key: "launch/ship" })).metadata.depends_on;

  await page.goto(`/banks/${bank.id}/plans`);
  await expect(page.getByText("No plans yet")).toBeVisible();
  await agent.call("create_task_graph", plan);
  await page.getByRole("link", { name: /Launch search.*0 of 4 done/ }).click();
  await expect(card(page, "spec")).toContainText("Ready");
  await expect(page.locator(".react-flow__edge.on-chain")).toHaveCount(2);
  const before = await places(page);

  const spec = await claim();
  await expect(card(page, "spec")).toContainText(/Running.*robin/);
  await finish(spec);
  await expect(card(page, "spec")).toContainText("Completed");
  await expect(card(page, "ui")).toContainText("Ready");
  expect(await places(page)).toEqual(before);
  await agent.call("add_tasks", {
    plan_key: "launch",
    tasks: [{ key: "docs", description: "Write docs", depends_on: ["spec"] }],
  });
  await expect(card(page, "docs")).toContainText("Ready");
  await expectAllInView(page, 5);

  await card(page, "ui").locator(".source").dragTo(card(page, "ship").locator(".target"), { steps: 5 });
  await expect.poll(dependenciesOfShip).toEqual(["launch/api", "launch/ui"]);
  await page.getByLabel("Ship it waits for Build the page").waitFor({ state: "attached" });
  await card(page, "ship").locator(".source").dragTo(card(page, "spec").locator(".target"), { steps: 5 });
  await expect(page.getByText(/would wait for each other, so none/)).toBeVisible();

  await page.getByLabel("Ship it waits for Build the API").click({ force: true });
  await page.getByRole("button", { name: "Remove dependency" }).click();
  await expect.poll(dependenciesOfShip).toEqual(["launch/ui"]);
  await page.getByLabel("Ship it waits for Build the API").waitFor({ state: "detached" });

  await card(page, "ship").locator(".source").dragTo(card(page, "docs").locator(".target"), { steps: 5 });
  const left = async (key: string) => (await card(page, key).boundingBox())!.x;
  await expect.poll(async () => (await left("docs")) - (await left("ship"))).toBeGreaterThan(150);
  await expectAllInView(page, 5);

  for (let next = await claim(); next; next = await claim()) await finish(next);
  await expect(page.getByText("5 of 5 done")).toBeVisible();
  await card(page, "spec").getByText("Write the spec").click();
  await expect(page.getByRole("complementary").getByRole("tab", { name: /History/ })).toBeVisible();
});

test("a plan is made and changed from the outline, by keyboard", async ({ page, api, bank, context }) => {
  const press = (name: string | RegExp, role: Parameters<Page["getByRole"]>[0] = "button", key = "Enter") =>
    page.getByRole(role, { name, exact: true }).last().press(key);
  const row = (name: string) =>
    page
      .getByRole("list", { name: "Tasks", exact: true })
      .getByRole("button", { name: new RegExp(`^${name}`) });

  await page.goto(`/banks/${bank.id}/plans`);
  await expect(page.getByText("No plans yet")).toBeVisible();
  await press("New plan");
  await page.getByLabel("Goal").fill("Move house");
  await page.getByLabel("Tasks", { exact: true }).fill("Pack\nDrive");
  await press("Create plan");
  await press("Outline", "radio", "Space");

  await press("Actions for Drive");
  await press("Dependencies", "menuitem");
  await press("Pack", "checkbox", "Space");
  await expect(page.getByRole("checkbox", { name: "Pack" })).toBeChecked();
  await press("Done");
  await expect(row("Drive")).toContainText(/Waits for “Pack”.*Waiting/);

  await press("Actions for Pack");
  await press("Add subtask", "menuitem");
  await page.getByLabel("What to do").fill("Books");
  await page.keyboard.press("Enter");
  await press("Actions for Books");
  await press("Completed", "menuitemradio");
  await expect(row("Pack")).toContainText("Completed");
  await expect(row("Drive")).toContainText("Ready");
  await press("Subtasks of Pack");
  await expect(row("Books")).toBeHidden();

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await press("Plan actions");
  await press("Copy as Mermaid", "menuitem");
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^flowchart LR.*subgraph t1\["Pack"\].*t1 --> t2/s);
  expect((await api.listPlans({ bank: bank.id })).plans).toMatchObject([
    { key: "move-house", counts: { completed: 1 } },
  ]);
});

test("a stuck plan says why and offers the way out, and its edits reach the next worker", async ({
  page,
  api,
  bank,
}) => {
  const inPlan = { bank: bank.id, plan_key: "launch" };
  const claim = async () => (await api.claimTask({ ...inPlan, worker: "robin" })).task;
  async function act(name: string, action: string) {
    await button(page, `Actions for ${name}`).click();
    await page.getByRole("menuitem", { name: action }).click();
  }
  await api.createTaskGraph({ ...plan, bank: bank.id });
  const { key, claim_id } = await claim();
  await api.finishTask({ bank: bank.id, key, claim_id, status: "failed", result: "The wiki is read-only" });

  await page.goto(`/banks/${bank.id}/plans?plan=launch`);
  const stuck = page.getByRole("list", { name: "What holds the plan up" });
  await expect(stuck).toContainText(/“Write the spec” failed.*holds up “Build the API”.*wiki is read-only/);
  await expect(card(page, "ship")).toContainText(/Held up.*Write the spec/);
  await expectAccessible(page);
  await stuck.getByRole("button", { name: "Retry" }).click();
  await expect(stuck).toBeHidden();
  await undo(page, "is pending again");
  await expect(stuck).toBeVisible();
  await act("Ship it", "Retry “Write the spec”");
  await expect(card(page, "spec")).toContainText("Ready");

  await act("Write the spec", "Rename");
  await expect(page.getByLabel("What to do")).toBeEditable();
  await page.getByLabel("What to do").fill("Agree the scope");
  await button(page, "Rename").click();
  await expect(card(page, "spec")).toContainText("Agree the scope");
  expect(JSON.stringify(await claim())).not.toContain("Write the spec");

  await act("Build the API", "Remove from plan");
  await expect(card(page, "ship")).toContainText("Ready");
  await button(page, "Add task").click();
  await page.getByLabel("What to do").fill("API");
  await page.keyboard.press("Enter");
  await expect(card(page, "api")).toContainText("Ready");
  await expect(card(page, "ship")).toContainText("Ready");

  const chain = Array.from({ length: 7 }, (_, step) => ({
    key: `s${step}`,
    description: `Step ${step}`,
    depends_on: [step ? `s${step - 1}` : "ui"],
  }));
  await api.addTasks({ ...inPlan, tasks: chain });
  await expectAllInView(page, 11);
  await button(page, "Zoom In").click();
  await button(page, "Whole plan").click();
  await page.setViewportSize({ width: 375, height: 740 });
  await expectAllInView(page, 11);
});

test("the connect screen's settings work as pasted, and it turns green at the first call", async ({
  page,
  bank,
}) => {
  await page.goto(`/connect?bank=${bank.id}&client=cursor`);
  const settings = page.getByRole("tabpanel").locator("pre");
  await expect(settings).toContainText("http");
  await page.getByRole("button", { name: "Create a key" }).click();
  await expect(settings).not.toContainText("YOUR_API_KEY");
  await expect(page.getByText("Waiting for the first call")).toBeVisible();

  const { url, headers } = JSON.parse(await settings.innerText()).mcpServers.cairn;
  const agent = await mcpClient(url, headers.Authorization.replace("Bearer ", ""));
  expect(await agent.call("remember", { content: "Hello" })).toMatchObject({
    saved: true,
    banks: [bank.name],
  });
  await expect(page.getByText("Connected", { exact: true })).toBeVisible();
});

test("memories chosen in the list are consolidated, and that can be undone", async ({ page, api, bank }) => {
  await api.writeMemories({
    bank: bank.id,
    memories: [
      { key: "tea", value: "Likes tea" },
      { key: "milk", value: "No milk" },
    ],
  });
  const activeKeys = async () =>
    (await api.listMemories({ bank: bank.id, sort: "key" })).memories.map(({ key }) => key);
  await page.goto(`/banks/${bank.id}`);
  for (const key of ["tea", "milk"]) await page.getByRole("checkbox", { name: `Select ${key}` }).check();
  await page.getByRole("button", { name: "Consolidate" }).click();

  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Summary").fill("Takes tea black");
  await dialog.getByLabel("Key").fill("drinks");
  await dialog.getByRole("button", { name: "Consolidate" }).click();
  await expect.poll(activeKeys).toEqual(["drinks"]);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(activeKeys).toEqual(["tea", "milk"]);
});
