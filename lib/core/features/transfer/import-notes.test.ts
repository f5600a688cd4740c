import { describe, expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { zip } from "@/lib/testing/import-samples";
import { transferClient } from "@/lib/testing/transfer";

async function setUp() {
  const made = await freshBank();
  const { cairn, owner, account, bank } = made;
  const { load, dump } = transferClient(cairn, { type: "account", id: account.id }, bank);
  const all = async () => (await owner.listMemories({ bank, sort: "key", order: "asc" })).memories;
  return {
    ...made,
    load,
    all,
    save: (file_name, text, options = {}) => load(text, { file_name, ...options }),
    texts: async () => Object.fromEntries((await all()).map(({ key, value }) => [key, value])),
    edit: async (key, fields, client = owner) =>
      client.updateMemory({ bank, id: (await owner.getMemoryByKey({ bank, key })).id, ...fields }),
    links: async () =>
      JSON.parse(await dump("json"))
        .flatMap(({ key, links }) => links.map(({ to }) => `${key} -> ${to}`))
        .sort(),
  };
}

describe("a .md file is Markdown", () => {
  const LISTS =
    "# Goal\nPick one.\n# Who\nUs.\n# How\nCompare on cost, value, and support.\nAsk Ana, Ben, and Cy.\n";

  test.each([
    ["notes.md", LISTS, 3],
    [undefined, LISTS, 3],
    ["notes.md", "key,value\na,b\nc,d", 1],
    ["notes.md", "[[Kiln]] is hot.\nLet it cool.", 1],
    [undefined, "[[Kiln]] is hot.\nLet it cool.", 1],
    ["notes.md", '{"value": "a sample"}', 1],
    ["notes.md", "<!DOCTYPE html> starts a page.", 1],
    ["law.md", "One\n§\nTwo", 1],
    ["notes.md", "One paragraph that\nis wrapped over\nthree lines.", 1],
    ["notes.md", "Goal\n====\nPick one.\n\nWho\n---\nUs.", 2],
    ["notes.md", "---\nA rule above\n---\nand below.", 1],
    [".cursorrules", "Be brief, clear, kind\nUse tabs", 1],
  ])("%s: %j", async (name, text, created) => {
    expect(await (await setUp()).save(name, text)).toMatchObject({ formats: ["markdown"], created });
  });

  test("except for Hermes's two", async () => {
    const { save } = await setUp();
    expect(await save("MEMORY.md", "# One\n§\nTwo")).toMatchObject({ formats: ["hermes"], created: 2 });
    expect(await save("USER.md", "Likes tea")).toMatchObject({ formats: ["hermes"], created: 1 });
  });
});

describe("front matter", () => {
  test.each([
    ["paths: **/*.ts", { paths: "**/*.ts" }],
    ["paths: {src,lib}/**", { paths: "{src,lib}/**" }],
    ["description:\nglobs: *.tsx\nalwaysApply: false", { globs: "*.tsx", alwaysApply: false }],
    ["paths:\n  - **/*.ts\n\t- 'lib/**'", { paths: ["**/*.ts", "lib/**"] }],
    ["globs: !test/**\ntitle: Note: this #1", { globs: "!test/**", title: "Note: this #1" }],
    ["date: {{date}}\nup: [[Home]]\nup: [[Index]]", { date: "{{date}}", up: "[[Index]]" }],
    [
      "recording: yes please\nmetadata: none\nname: [a]",
      { imported_recording: "yes please", metadata: "none", name: ["a"] },
    ],
    ["date created: soon\ntags:", { "date created": "soon" }],
    ["", {}],
  ])("%j never stops an import", async (front, metadata) => {
    const { save, all } = await setUp();
    await save("rule.mdc", `---\n${front}\n---\nUse tabs.`);
    expect((await all()).map((memory) => [memory.value, memory.metadata])).toEqual([["Use tabs.", metadata]]);
  });

  test.each([
    [
      "a.md",
      "---\ndate: 2024-03-15\ntags: [meeting, atlas]\n---\n# A\nOne\n# B\nTwo",
      "2024-03-15T00:00",
      ["meeting", "atlas"],
    ],
    [
      "2020-01-01.md",
      "---\r\nCreated: 2024-03-15 10:30\r\ntags: #a #b\r\n---\r\nOne",
      "2024-03-15T10:30",
      ["a", "b"],
    ],
    [
      "a.md",
      "---\ndate: March 15th, 2024\ntags:\n- #a\n- 2024\n\nNever closed",
      "2024-03-15T00:00",
      ["a", "2024"],
    ],
    ["a.md", '+++\ndate = 2024-03-15\ntags = ["a"]\n+++\nOne', "2024-03-15T00:00", ["a"]],
    ["2026-03-02.md", "# A\nOne\n# B\nTwo", "2026-03-02T00:00", []],
  ])("%s %j keeps its date and tags", async (name, text, time, tags) => {
    const { save, all } = await setUp();
    await save(name, text);
    for (const memory of await all()) expect(memory).toMatchObject({ memory_at: `${time}:00.000Z`, tags });
    expect(await save(name, text)).toMatchObject({ created: 0, updated: 0 });
  });
});

describe("importing a changed file", () => {
  const FIRST = "# Install\nUse yarn.\n# Tests\nNo mocks.\n# Style\nTabs.";

  test("archives what went, says so first, and can be rolled back", async () => {
    const { save, texts, owner, bank } = await setUp();
    await save("CLAUDE.md", "## Install\nUse yarn to install.");
    const changed = "## Setup\nUse pnpm to install.";
    const listed = {
      archived: 1,
      archived_memories: [{ key: "CLAUDE/Install", text: "Use yarn to install." }],
    };
    expect(await save("CLAUDE.md", changed, { dry_run: true })).toMatchObject(listed);
    const report = await save("CLAUDE.md", changed);
    expect(report).toMatchObject(listed);
    expect(await texts()).toEqual({ "CLAUDE/Setup": "Use pnpm to install." });
    const recalled = JSON.stringify(await owner.recall({ banks: [bank], query: "install" }));
    expect([recalled.includes("pnpm"), recalled.includes("yarn")]).toEqual([true, false]);
    await owner.rollBack({ bank, request_id: report.import_id });
    expect(await texts()).toEqual({ "CLAUDE/Install": "Use yarn to install." });
  });

  test("keeps what a person edited or locked, and what an agent added", async () => {
    const { save, texts, edit, newKey, bank } = await setUp();
    const { agent } = await newKey();
    await save("CLAUDE.md", `${FIRST}\n# Git\nRebase.\n# End\nShip.`);
    await edit("CLAUDE/Install", { value: "Use bun." });
    await edit("CLAUDE/Tests", { is_locked: true });
    await edit("CLAUDE/Style", { value: "Spaces." });
    await edit("CLAUDE/Git", { value: "Merge." }, agent);
    await agent.putMemory({ bank, key: "own", value: "Mine.", document_id: "CLAUDE" });
    for (const archived of [1, 0])
      expect(await save("CLAUDE.md", "# Style\nTabs.\n# End\nShip.")).toMatchObject({ archived, skipped: 1 });
    expect(Object.values(await texts())).toEqual(["Ship.", "Use bun.", "Spaces.", "No mocks.", "Mine."]);
    await save("CLAUDE.md", "# Style\nTwo spaces.\n# End\nShip.");
    expect((await texts())["CLAUDE/Style"]).toBe("Two spaces.");
  });

  test("follows the file's order and tags, and leaves tags that were added here", async () => {
    const { save, all, edit } = await setUp();
    await save("a.md", "---\ntags: [old]\n---\n# B\nTwo");
    await edit("a/B", { tags: ["old", "mine"] });
    await save("a.md", "---\ntags: [new]\n---\n# A\nOne\n# B\nTwo");
    expect(await all()).toMatchObject([
      { document_position: 0, tags: ["new"] },
      { document_position: 1, tags: ["new", "mine"] },
    ]);
  });

  test("archives nothing with keep_existing", async () => {
    const { save } = await setUp();
    await save("CLAUDE.md", FIRST);
    expect(await save("CLAUDE.md", "# Tests\nNo mocks.", { keep_existing: true })).toMatchObject({
      archived: 0,
    });
  });

  test("another file of that name goes beside it, and each is found again", async () => {
    const { save, texts } = await setUp();
    await save("notes.md", "# Notes\nThe kiln fires on Monday.");
    expect(await save("notes.md", "# Notes\nOur budget is due in May.")).toMatchObject({
      archived: 0,
      same_name: [{ file: "notes.md", document_id: "notes (2)", choice: "beside" }],
    });
    await save("notes.md", "# Notes\nOur budget is due in June.");
    expect(await texts()).toEqual({
      "notes/Notes": "The kiln fires on Monday.",
      "notes (2)/Notes": "Our budget is due in June.",
    });
  });

  test("the importer can say which it is", async () => {
    const { save, texts } = await setUp();
    await save("a.md", FIRST);
    for (const created of [1, 0])
      expect(await save("a.md", "# Tests\nMock all.", { same_name: "beside" })).toMatchObject({
        created,
        archived: 0,
      });
    await save("a.md", "Quite different.", { same_name: "replace" });
    expect(await texts()).toEqual({ a: "Quite different.", "a (2)/Tests": "Mock all." });
  });
});

describe("a folder", () => {
  test("of a repository gives its rule files and what they include", async () => {
    const { load, texts } = await setUp();
    await load(
      zip({
        "CLAUDE.md": "@AGENTS.md\n",
        "AGENTS.md": "Use pnpm. See @docs/style.md, not `@README.md` or @package.json.",
        "docs/style.md": "@../GUIDE\n@style.md\nTabs.",
        GUIDE: "name,value\nis,prose",
        "api/GEMINI.md": "Be brief.",
        ".cursor/rules/ui.mdc": "---\nglobs: *.tsx\n---\nUse hooks.",
        "README.md": "A shop.",
        "package.json": "{}",
      }),
    );
    expect(Object.keys(await texts())).toEqual([
      ".cursor/rules/ui",
      "AGENTS",
      "GUIDE",
      "api/GEMINI",
      "docs/style",
    ]);
    expect((await texts())["docs/style"]).toBe("Tabs.");
  });

  test("whose rules moved into an include keeps them once", async () => {
    const { save, load, texts } = await setUp();
    await expect(save("CLAUDE.md", "@AGENTS.md")).rejects.toThrow(/Import the folder/);
    await save("CLAUDE.md", "# Build\nRun make.");
    await load(zip({ "CLAUDE.md": "@AGENTS.md", "AGENTS.md": "# Build\nRun make." }));
    expect(await texts()).toEqual({ "AGENTS/Build": "Run make." });
  });

  test("of notes has its wiki links as links, which follow the text", async () => {
    const { load, save, links, texts } = await setUp();
    const notes = {
      "Kiln.md": "---\naliases: [Oven]\n---\nIt is gas.\n# Firing\nCone 6.",
      "Kiln/Firing.md": "Slowly.",
      "people/Ana.md": '---\nowns: "[[kiln]]"\n---\n',
      "Log.md": "[[Kiln#Firing|fired]] with [Ana](people/Ana.md). ![[pot.png]] `[[Kiln]]` [[Nobody]]",
      "Plan.md": "Clean the [[Oven]].",
      "prices.csv": "item,cost\nclay,4",
    };
    expect(await load(zip(notes))).toMatchObject({ created: 6, links: 4, formats: ["markdown"] });
    expect(await links()).toEqual([
      "Log -> Kiln/Firing",
      "Log -> people/Ana",
      "Plan -> Kiln",
      "people/Ana -> Kiln",
    ]);
    await load(zip({ ...notes, "Log.md": "Rested.", "Kiln/Firing.md": "" }));
    await save("Plan.md", "Clean the oven with [[ana]].");
    expect(await links()).toEqual(["Plan -> people/Ana", "people/Ana -> Kiln"]);
    expect(Object.values(await texts())).not.toContain("Slowly.");
  });
});
