import { lstatSync, readFileSync, renameSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { findCheckout } from "@/lib/hooks/checkout";
import { freshAccount, serveApi, sharedCairn } from "@/lib/testing";
import { readFiles, scratchMachine, writeFiles } from "@/lib/testing/coding-agents";
import { tempFolder } from "@/lib/testing/storage";
import { addToCodexConfig, removeFromCodexConfig } from "./codex-config";
import { JsonFile } from "./json-file";
import { identify } from "./repository";

let api: Awaited<ReturnType<typeof serveApi>>;
beforeAll(async () => {
  api = await serveApi(await sharedCairn());
});
afterAll(() => api.close());

async function person() {
  const account = await freshAccount();
  const { token } = await account.newKey({ permissions: ["full"] });
  const bankNames = async () => (await account.owner.listBanks()).banks.map(({ name }) => name);
  return { ...account, bankNames, ...scratchMachine(await tempFolder(), { url: api.url, token }) };
}

const NO_KEY = { env: { CAIRN_API_KEY: "", CAIRN_URL: "" } };

test("it shows its plan, connects with a setup key, changes nothing the second time, and is undone", async () => {
  const { owner, newKey, home, repo, git, cairn, bankNames } = await person();
  const settings = {
    ".claude/settings.json":
      '{\n\t"model": "opus",\n\t"hooks": {\n\t\t"Stop": [{ "hooks": [{ "type": "command", "command": "say done" }] }]\n\t}\n}\n',
    ".claude.json": '{"mcpServers":{"cairn":{"url":"http://theirs"}},"big":12345678901234567890}',
    [`.claude/projects/${repo.replace(/[^a-z\d]/gi, "-")}/memory/style.md`]:
      "---\nname: style\n---\nAda prefers short commits",
  };
  writeFiles(home, settings);
  writeFiles(repo, {
    "CLAUDE.md": "# Tests\nRun them with pnpm",
    ".cursor/rules/api.mdc": "# API\nReturn problem details",
  });
  symlinkSync("CLAUDE.md", join(repo, "AGENTS.md"));
  symlinkSync(join(home, ".claude.json"), join(repo, "GEMINI.md"));
  const status = git("status", "--porcelain", "--ignored");

  const declined = await cairn("connect claude-code", { input: "n\n" });
  expect(declined.stdout).toMatch(/90 days in the private bank.*--no-capture.*Nothing was changed/s);
  expect([readFiles(home), await bankNames()]).toEqual([settings, []]);

  const setup = await newKey({
    permissions: ["memory:write", "bank:manage", "key:manage"],
    protect_history: true,
  });
  const first = await cairn(
    `connect claude-code --yes --json --url ${api.url} --setup-key ${setup.token}`,
    NO_KEY,
  );
  const { bank, capture_bank, key_id } = JSON.parse(first.stdout);
  expect(await bankNames()).toEqual(["conversations-of-project-shop", "project-shop"]);
  const keyOf = async (id) => (await owner.listKeys()).keys.find((key) => key.id === id);
  expect(await keyOf(key_id)).toMatchObject({
    protect_history: true,
    banks: [bank.id, capture_bank.id],
    revoked_at: null,
  });
  expect((await keyOf(setup.id)).revoked_at).not.toBeNull();
  const { memories } = await owner.listMemories({ bank: bank.id });
  expect(memories.map(({ value }) => value).sort()).toEqual([
    "Ada prefers short commits",
    "Return problem details",
    "Run them with pnpm",
  ]);

  const connected = readFiles(home);
  expect(Object.keys(connected).filter((name) => /cairn_\w{48}/.test(connected[name]))).toEqual([
    ".cairn/connect/claude-code.json",
  ]);
  expect(statSync(join(home, ".cairn/connect/claude-code.json")).mode & 0o077).toBe(0);
  expect(git("status", "--porcelain", "--ignored")).toBe(status);
  expect(Object.keys(JSON.parse(connected[".claude.json"]).mcpServers)).toEqual(["cairn", "cairn-project"]);

  expect((await cairn("connect claude-code", NO_KEY)).stdout).toContain("Nothing was changed");
  expect(readFiles(home)).toEqual(connected);
  expect(await cairn("doctor", NO_KEY)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/prompt +ok.*capture +ok/s),
  });
  expect((await owner.listMemories({ bank: bank.id })).memories).toHaveLength(3);

  expect((await cairn("connect claude-code --remove --yes")).code).toBe(0);
  expect(readFiles(home)).toEqual(settings);
  expect((await keyOf(key_id)).revoked_at).not.toBeNull();
  expect(await bankNames()).toHaveLength(2);
});

test("a teammate's clone finds the shared bank, keeps turns and personal files apart, and a namesake gets its own", async () => {
  const [ada, bob] = [await person(), await person()];
  ada.git("remote", "add", "origin", "git@example.com:Acme/shop.git");
  bob.git("remote", "add", "origin", "https://bob:token@example.com/acme/shop");
  const connect = async (who, cwd?) =>
    JSON.parse((await who.cairn("connect claude-code --yes --json", { cwd })).stdout);
  const { bank } = await connect(ada);
  await ada.owner.shareBank({ bank: bank.id, email: bob.account.email, role: "writer" });
  writeFiles(bob.home, {
    [`.claude/projects/${bob.repo.replace(/[^a-z\d]/gi, "-")}/memory/me.md`]: "Bob is leaving",
  });
  expect((await connect(bob)).bank).toEqual(bank);
  expect(await ada.bankNames()).toEqual(["conversations-of-project-shop", "project-shop"]);
  expect((await ada.owner.listMemories({ bank: bank.id })).memories).toEqual([]);

  const other = join(ada.repo, "..", "other");
  ada.git("init", other);
  ada.git("-C", other, "remote", "add", "origin", "https://example.com/rival/shop.git");
  expect((await connect(ada, other)).bank.name).toBe("project-rival-shop");
  await ada.cairn("connect claude-code --remove --yes");
  expect(await ada.hook("claude-code", "SessionStart")).toEqual({});
  expect(await ada.hook("claude-code", "SessionStart", { cwd: other })).toHaveProperty("hookSpecificOutput");
});

test("rule files come with their includes, and --import brings the bank in line with them", async () => {
  const { owner, repo, cairn } = await person();
  writeFiles(repo, {
    "CLAUDE.md": "@docs/rules.md\n@../outside.md\n@CLAUDE.local.md",
    "CLAUDE.local.md": "Mine alone",
    "../outside.md": "Not ours",
    "docs/rules.md": "# Install\nUse yarn",
    ".cursor/rules/ui.mdc": "---\nglobs: *.tsx\n---\nUse hooks",
  });
  const { bank } = JSON.parse((await cairn("connect claude-code --yes --json")).stdout);
  const rules = async () =>
    (await owner.listMemories({ bank: bank.id })).memories.map(({ value }) => value).sort();
  expect(await rules()).toEqual(["Use hooks", "Use yarn"]);
  writeFiles(repo, { "docs/rules.md": "# Setup\nOnly pnpm" });
  expect((await cairn("connect claude-code --yes --import")).stdout).toContain("Archived 1");
  expect(await rules()).toEqual(["Only pnpm", "Use hooks"]);
});

test("a repository with no remote is the same one from a clone and from a worktree", async () => {
  const { repo, git } = await person();
  git("clone", ".", "../copy");
  git("worktree", "add", "../tree");
  for (const name of ["copy", "tree"])
    expect(identify(findCheckout(join(repo, "..", name)))).toEqual(identify(findCheckout(repo)));
});

test("broken settings stop it before anything is made, and linked settings stay a link", async () => {
  const { home, cairn, bankNames, owner } = await person();
  writeFiles(home, { ".codex/config.toml": "model = 'a'\n[oops" });
  expect(await cairn("connect codex --yes")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/config\.toml.*line 2/),
  });
  expect([Object.keys(readFiles(home)), await bankNames()]).toEqual([[".codex/config.toml"], []]);

  writeFiles(home, { ".codex/config.toml": "model = 'a'\n" });
  renameSync(join(home, ".codex/config.toml"), join(home, "dotfile"));
  symlinkSync("../dotfile", join(home, ".codex/config.toml"));
  const { key_id, next } = JSON.parse(
    (await cairn("connect codex --yes --json --no-capture --bank mine")).stdout,
  );
  expect([next, await bankNames()]).toEqual([expect.stringContaining("/hooks"), ["mine"]]);
  expect(lstatSync(join(home, ".codex/config.toml")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(home, "dotfile"), "utf8")).toContain("[mcp_servers.cairn]");
  await owner.revokeKey({ id: key_id });
  expect(await cairn("doctor", NO_KEY)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/key +failed.*cairn connect codex/),
  });
});

test.each([
  "{}\n",
  '{"a":1}',
  '\uFEFF{\r\n    // mine\r\n    "hooks": { "Stop": [1] } // too\r\n}',
  '{\n  "a": 1,\n}',
])("adding to %j and removing it gives the same bytes", (text) => {
  const file = new JsonFile("settings.json", text);
  const at = ["hooks", "Stop", file.list(["hooks", "Stop"]).length];
  file.set(at, { command: "x" });
  expect(new JsonFile("settings.json", file.text).get(at)).toEqual({ command: "x" });
  file.remove(at);
  expect(file.text).toBe(text);
});

test.each([
  "",
  "model = 'a' # mine\n",
  "features.apps = false\n",
  "[features]\napps = false\n\n# Theirs\n[mcp_servers.cairn]\nurl = 'http://theirs'\n",
])("the same holds for Codex's %j, also after Codex has added to it", (text) => {
  const server = { command: "/bin/node", args: ["/home/.cairn/connect/hook.cjs", "codex", "mcp"] };
  const added = addToCodexConfig("config.toml", text, server);
  expect(addToCodexConfig("config.toml", added, server)).toBe(added);
  expect(removeFromCodexConfig("config.toml", added)).toBe(text);
  const later = "\n# Trusted\n[projects.shop]\ntrust_level = 'trusted'\n";
  expect(removeFromCodexConfig("config.toml", added + later).trim()).toBe((text + later).trim());
});
