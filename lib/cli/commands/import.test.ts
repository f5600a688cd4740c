import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { pullPlaybook } from "@/lib/cli/import/playbook-source";
import { freshBank, serveApi, sharedCairn } from "@/lib/testing";
import { runCli } from "@/lib/testing/server-process";

let api;
let folder;

beforeAll(async () => {
  api = await serveApi(await sharedCairn());
  folder = await mkdtemp(join(tmpdir(), "cairn-import-"));
});
afterAll(async () => {
  await api.close();
  await rm(folder, { recursive: true });
});

async function setUp() {
  const made = await freshBank();
  const { token } = await made.newKey({ permissions: ["full"] });
  const cli = (args, { input, ...env } = {}) =>
    runCli(args, { CAIRN_URL: api.url, CAIRN_API_KEY: token, ...env }, input);
  return { ...made, token, cli };
}

async function write(path, contents) {
  await mkdir(dirname(join(folder, path)), { recursive: true });
  await writeFile(join(folder, path), contents);
  return join(folder, path);
}

test("a file goes to a bank named after it, and an export pipes back in", async () => {
  const { cli } = await setUp();
  const file = await write("people.csv", "key,value,memory_at\nola,Likes tea,2024-03-15 10:30\n");
  expect(await cli(["import", file])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/line 2: memory_at.*time zone/),
  });
  expect((await cli(["import", file, "--time-zone", "Europe/Oslo"])).stdout).toMatch(
    /^Imported CSV into people\n {2}new: 1\n/,
  );

  const { stdout } = await cli(["export", "--bank", "people"]);
  expect(JSON.parse(stdout)).toMatchObject({ key: "ola", memory_at: "2024-03-15T09:30:00.000Z" });
  const piped = await cli(["import", "-", "--bank", "copy", "--dry-run", "--json"], { input: stdout });
  expect(JSON.parse(piped.stdout)).toMatchObject({ created: 1, dry_run: true });

  const written = await cli(["export", "--bank", "people", "-o", join(folder, "people.md")]);
  expect(written.stderr).toMatch(/leaves out.*superseded/);
  expect(await readFile(join(folder, "people.md"), "utf8")).toContain("## ola\n\nLikes tea");
});

test("of a project's folder, only Claude Code's files are read", async () => {
  const { cli } = await setUp();
  await write("project/CLAUDE.md", "# Build\nRun make.");
  await write("project/.claude/rules/tests.md", "# Tests\nNo mocks.");
  await write("project/package.json", "{}");
  const { sample } = JSON.parse((await cli(["import", join(folder, "project"), "--json"])).stdout);
  expect(sample.map(({ key }) => key)).toEqual([".claude/rules/tests/Tests", "CLAUDE/Build"]);
});

test("a project's includes are followed inside its folder, and importing it again lists what goes", async () => {
  const { cli } = await setUp();
  await write("outside.md", "Not ours.");
  await write("shop/CLAUDE.md", "@AGENTS.md\n@../outside.md\n@docs/away.md\n");
  await write("shop/AGENTS.md", "# Install\nUse yarn.\n# Style\nSee @docs/style.md");
  await write("shop/docs/style.md", "Tabs.");
  await write("shop/README.md", "A shop.");
  await symlink(join(folder, "outside.md"), join(folder, "shop/docs/away.md"));
  const { sample } = JSON.parse(
    (await cli(["import", join(folder, "shop/CLAUDE.md"), "--bank", "shop", "--json"])).stdout,
  );
  expect(sample.map(({ key }) => key)).toEqual(["AGENTS/Install", "AGENTS/Style", "docs/style"]);

  await write("shop/AGENTS.md", "# Setup\nUse pnpm.\n# Style\nSee @docs/style.md");
  expect((await cli(["import", join(folder, "shop")])).stdout).toMatch(
    /new: 1, unchanged: 2, archived: 1\n {2}- archived "AGENTS\/Install".*--format markdown/s,
  );
});

test("a vault is read whole, even with a CLAUDE.md in it", async () => {
  const { cli } = await setUp();
  await write("vault/.obsidian/app.json", "{}");
  await write("vault/.trash/Old.md", "Thrown away.");
  await write("vault/CLAUDE.md", "Write briefly.");
  await write("vault/pots/Kiln.md", "Fire with [[Glaze]].");
  await write("vault/pots/Glaze.md", "Celadon.");
  const report = JSON.parse((await cli(["import", join(folder, "vault"), "--json"])).stdout);
  expect(report).toMatchObject({ created: 3, links: 1, warnings: [] });
});

test("--column maps a table's columns", async () => {
  const { cli } = await setUp();
  const file = await write("team.csv", "Note,Phone\nLikes tea,555\n");
  const { stdout } = await cli([
    "import",
    file,
    "--column",
    "Note=value",
    "--column",
    "Phone=skip",
    "--json",
  ]);
  expect(JSON.parse(stdout).columns.map(({ target }) => target)).toEqual(["value", "skip"]);
});

test("a playbook is pulled page by page, with its archive and history", async () => {
  const source = await setUp();
  const filler = [...Array(250).keys()].map((n) => ({ value: n, is_archived: n === 0 }));
  const cities = ["Oslo", "Lima", "Pune"].map((value) => ({ key: "city", value }));
  await source.owner.writeMemories({ bank: source.bank, memories: [...filler, ...cities] });
  const { cli, owner, bank } = await setUp();
  const args = ["import", `${api.url}/api/playbooks/${source.bank}`, "--bank", bank, "--json"];

  expect(await cli(args)).toMatchObject({ code: 1, stderr: expect.stringMatching(/AGENTPLAYBOOKS_API_KEY/) });
  const pulled = await cli(args, { AGENTPLAYBOOKS_API_KEY: source.token });
  expect(JSON.parse(pulled.stdout)).toMatchObject({
    formats: ["agentplaybooks"],
    created: 251,
    versions: 2,
    warnings: [],
  });
  const { id, value } = await owner.getMemoryByKey({ bank, key: "city" });
  const { versions } = await owner.listVersions({ bank, id });
  expect([value, ...versions.map((version) => version.value)]).toEqual(["Pune", "Lima", "Oslo"]);
  expect(await owner.countMemories({ bank, scope: "archived" })).toMatchObject({ total: 1 });

  const pulling = pullPlaybook(`${api.url}/api/playbooks/${source.bank}/memory`, source.token);
  await pulling.next();
  await source.owner.putMemory({ bank: source.bank, key: "late", value: 1 });
  await expect(async () => {
    for await (const _entry of pulling);
  }).rejects.toThrow(/changed while it was being read/);
});
