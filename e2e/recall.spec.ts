import { button } from "./support/memories";
import { newMember } from "./support/people";
import { expect, test } from "./support/test";

const MEMORIES = [
  { key: "release", value: "Releases need a signed tag and a green build." },
  { key: "hotfix", value: "A signed hotfix release skips the staging soak.", tags: ["branch:hotfix"] },
  { key: "old-release", value: "Releases went out on Fridays.", is_archived: true },
  { key: "lunch", value: "The canteen closes at two." },
];

test.beforeEach(async ({ api, bank }) => {
  await api.writeMemories({ bank: bank.id, memories: MEMORIES });
});

test("the playground shows the ranking and the exact block, and says why a memory is missing", async ({
  page,
  api,
  bank,
}) => {
  await page.goto(`/playground?bank=${bank.id}`);
  await page.getByLabel("Query").fill("signed releases");
  const kept = page.getByRole("list", { name: "In the block" }).getByRole("listitem");
  await expect(kept).toHaveCount(2);
  await expect(kept.first()).toContainText("Releases need a signed tag");
  await expect(kept.first()).toContainText("text 1.00");

  await page.getByRole("button", { name: "Why not this one?" }).click();
  await page.getByRole("option", { name: /old-release/ }).click();
  await expect(page.getByText("old-release is archived")).toBeVisible();

  await page.getByLabel("Cap in bytes").fill("200");
  await expect(page.getByRole("list", { name: "Left out" })).toContainText("Cut by the cap");
  await page.getByRole("tab", { name: "Exact block" }).click();
  const { block } = await api.previewRecall({ banks: [bank.id], query: "signed releases", max_tokens: 200 });
  await expect(page.getByRole("meter", { name: "Block" })).toHaveAttribute(
    "aria-valuenow",
    String(block.length),
  );

  await expect(page).toHaveURL(/view=block/);
  await page.reload();
  await expect.poll(() => page.locator("pre").textContent()).toBe(block);
});

test("an agent's empty recall is flagged, and replays in the playground", async ({ page, api, bank }) => {
  await api.recall({ banks: [bank.id], query: "releases" });
  await api.recall({ banks: [bank.id], query: "canteen hours", tags: ["branch:hotfix"] });
  await page.goto(`/traces?bank=${bank.id}`);
  await expect(page.getByRole("row", { name: /canteen hours/ })).toContainText("Empty");
  await page.getByRole("radio", { name: "Found nothing" }).click();
  await expect(page.getByRole("button", { name: "releases", exact: true })).toBeHidden();

  await page.getByRole("button", { name: "canteen hours" }).click();
  await page.getByRole("link", { name: "Replay in playground" }).click();
  await expect(page.getByLabel("Query", { exact: true })).toHaveValue("canteen hours");
  await expect(page.getByText("Nothing recalled")).toBeVisible();
  await page.getByRole("button", { name: "Remove branch:hotfix" }).click();
  await expect(page.getByRole("list", { name: "In the block" })).toContainText("The canteen closes at two.");
});

test("a primer written in the dashboard opens the block", async ({ page, api, bank }) => {
  await page.goto(`/banks/${bank.id}/primers`);
  await page.getByRole("button", { name: "New primer" }).click();
  await page.getByLabel("Key", { exact: true }).fill("conventions");
  await page.getByLabel("Text", { exact: true }).fill("Write tests first.");
  await page.getByRole("button", { name: "Create primer" }).click();
  await expect(page.getByRole("heading", { name: "conventions" })).toBeVisible();

  const { block } = await api.recall({ banks: [bank.id], query: "releases", primers: ["conventions"] });
  expect(block).toContain(`### conventions (${bank.name})\nWrite tests first.\n\n## Recalled memories`);
});

test("a check is saved and run, and a miss leads to its reason", async ({ page, bank }) => {
  await page.goto(`/banks/${bank.id}/checks`);
  await page.getByRole("button", { name: "New check" }).click();
  await page.getByRole("textbox", { name: "Query" }).fill("How do we release?");
  await page.getByRole("checkbox", { name: "release", exact: true }).check();
  await page.getByRole("button", { name: "Find a memory" }).click();
  await page.getByRole("option", { name: /lunch/ }).click();
  await page.getByRole("button", { name: "Save check" }).click();

  await page.getByRole("button", { name: "Run checks" }).click();
  await expect(page.getByText("Recall@10").locator("..")).toContainText("0.500");
  await page.getByRole("link", { name: /Missed.*lunch/ }).click();
  await expect(page.getByText("lunch does not match")).toBeVisible();
});

test("with default banks, the playground saves checks, keeps their expectations and shows the cap in use", async ({
  api,
  browser,
  baseURL,
  bank,
}) => {
  const { page, email } = await newMember(api, browser, baseURL);
  const query = "Where do the parcels wait?";
  const [first, second] = ["Parcels wait in bay four.", "Late parcels wait at the gate."];
  await api.shareBank({ bank: bank.id, email, role: "reader" });
  await page.goto("/playground?q=releases&cap=0");
  await expect(page.getByRole("list", { name: "In the block" })).toContainText("signed tag");
  await expect(button(page, "Save as a check")).toHaveCount(0);

  const cap = page.getByLabel("Cap in bytes");
  await cap.fill("900");
  await cap.fill("9x");
  await expect(page.getByText("The cap is still 900")).toBeVisible();
  await cap.blur();
  await expect(cap).toHaveValue("900");
  await expect(page.getByText("of 900 bytes")).toBeVisible();

  const post = (path: string, data: object) => page.request.post(`/api/v1/${path}`, { data });
  for (let number = 10; number < 24; number++) await post("banks", { name: `depot-${number}` });
  for (const content of [first, second]) await post("remember", { banks: ["depot-17"], content });
  for (const number of [10, 23])
    await post("remember", { banks: [`depot-${number}`], content: `Forklift ${number} is red.` });
  await page.goto(`/playground?q=${query}`);
  for (const text of [first, second]) {
    await button(page, "Save as a check").click();
    if (text === second) await expect(page.getByRole("checkbox", { name: first })).toBeChecked();
    await page.getByRole("checkbox", { name: text }).check();
    await button(page, "Save check").click();
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  const { id } = await (await page.request.get("/api/v1/banks/depot-17")).json();
  await page.goto(`/banks/${id}/checks`);
  await expect(page.getByRole("row", { name: query }).getByRole("listitem")).toHaveText([first, second]);

  await page.goto(`/playground?q=${query}`);
  for (const number of [10, 23]) {
    await button(page, "Why not this one?").click();
    await page.getByRole("combobox").fill("forklift");
    await page.getByRole("option", { name: `Forklift ${number}` }).click();
    await expect(page.getByText(`“Forklift ${number} is red.” does not match`)).toBeVisible();
  }
  await page.close();
});
