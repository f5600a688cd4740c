import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { runCli } from "./server-process";

/** Each client's file of hooks, in the home folder. */
export const HOOK_FILES = {
  "claude-code": ".claude/settings.json",
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
  cursor: ".cursor/hooks.json",
};

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
}

export function readFiles(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
}

/** A person's machine in `folder`: an empty home folder, and a repository `shop` whose default branch is `trunk`. */
export function scratchMachine(folder: string, server: { url: string; token: string }) {
  const [home, repo] = [join(realpathSync(folder), "it's home"), join(realpathSync(folder), "shop")];
  for (const path of [home, repo]) mkdirSync(path);
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Ada", "-c", "user.email=ada@example.com", ...args], {
      cwd: repo,
      env: { PATH: process.env.PATH, HOME: home },
      encoding: "utf8",
      stdio: "pipe",
    });
  git("init", "--initial-branch=trunk");
  git("commit", "--allow-empty", "--message=Start");

  const own = { HOME: home, CLAUDE_CONFIG_DIR: "", CODEX_HOME: "", GEMINI_CLI_HOME: "" };
  const cairn = (line: string, { cwd = repo, env = {}, input = "" } = {}) =>
    runCli(
      line.split(" "),
      { ...own, CAIRN_URL: server.url, CAIRN_API_KEY: server.token, ...env },
      input,
      cwd,
    );

  /** Runs the installed hook as its client would, with nothing in its environment. Gives what it printed. */
  async function hook(client: keyof typeof HOOK_FILES, event: string, fields = {}, env = {}) {
    const entry = JSON.parse(readFileSync(join(home, HOOK_FILES[client]), "utf8")).hooks[event].at(-1);
    const child = spawn("/bin/sh", ["-c", (entry.hooks?.[0] ?? entry).command], {
      env: { PATH: "/nowhere", ...env },
    });
    const where =
      client === "cursor"
        ? { conversation_id: "one", workspace_roots: [repo] }
        : { session_id: "one", cwd: repo };
    child.stdin.end(JSON.stringify({ hook_event_name: event, ...where, ...fields }));
    const [output, errors, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    if (code !== 0 || errors) throw new Error(`The hook ended with ${code}: ${errors}`);
    return JSON.parse(output);
  }
  return { home, repo, git, cairn, hook };
}
