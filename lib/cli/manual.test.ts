import { execFile, spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { packagePath } from "@/lib/package";
import { freshAccount, serveApi, sharedCairn } from "@/lib/testing";
import { cleanEnv } from "@/lib/testing/server-process";
import { createTestStorage, tempFolder } from "@/lib/testing/storage";

const RUN_PAGES = [
  "README.md",
  ...["api", "memories", "sdk", "mcp", "integrations", "import-export"].map((page) => `docs/${page}.md`),
];

// A snippet that exports `ask` is given the AI SDK's mock model.
const CALL_ASK = `
import { MockLanguageModelV3 } from "ai/test";
const reply = { content: [{ type: "text", text: "Hi" }], finishReason: { unified: "stop" }, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] };
if ((await ask(new MockLanguageModelV3({ doGenerate: reply }), "Hello")).text !== "Hi") process.exit(1);`;

let api: Awaited<ReturnType<typeof serveApi>>;
beforeAll(async () => {
  api = await serveApi(await sharedCairn());
});
afterAll(() => api.close());

function snippetsOf(page: string) {
  return [...readFileSync(packagePath(page), "utf8").matchAll(/^```(\w*)\n(.*?)^```/gms)].map(
    ([, language, code]) => ({ language, code }),
  );
}

/** An empty project with the package installed, and a key for the server. */
async function reader() {
  const cwd = await tempFolder();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(packagePath(), join(cwd, "node_modules", "cairn-memory"));
  symlinkSync(packagePath("node_modules", "ai"), join(cwd, "node_modules", "ai"));
  const { token } = await (await freshAccount()).newKey({ name: "me", permissions: ["full"] });
  const settings = {
    CAIRN_URL: api.url,
    CAIRN_API_KEY: token,
    HERMES_HOME: join(cwd, "hermes"),
    CLI: packagePath("dist", "cli.js"),
  };
  const run = (program, args, more = {}) =>
    promisify(execFile)(program, args, { cwd, env: cleanEnv({ ...settings, ...more }) });
  const shell = (code: string) =>
    run("bash", [
      "-euo",
      "pipefail",
      "-c",
      `cairn() { node "$CLI" "$@"; }; curl() { command curl --fail "$@"; }\n${code}`,
    ]);
  return { cwd, run, shell };
}

function withoutIdsAndTimes(text: string) {
  return text
    .replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, "<id>")
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "<time>")
    .replace(/\d{4}-\d\d-\d\d/g, "<date>");
}

test("each step of the tutorial prints what the page says", async () => {
  const { shell } = await reader();
  const snippets = snippetsOf("docs/tutorial.md");
  const written = (wanted: string) =>
    snippets.filter(({ language }) => language === wanted).map(({ code }) => code);
  const [steps, results] = [written("sh"), written("text")];
  expect(steps.length + results.length).toBe(snippets.length);
  // One shell, as later steps use the variables of earlier ones.
  const { stdout } = await shell(`exec 2>&1\n${steps.join("echo NEXT STEP\n")}`);
  expect(stdout.split("NEXT STEP\n").map(withoutIdsAndTimes)).toEqual(results.map(withoutIdsAndTimes));
});

test.each(RUN_PAGES)("every snippet of %s runs", async (page) => {
  const { cwd, run, shell } = await reader();
  const snippets = snippetsOf(page).filter(({ code }) => code !== "npm start\n");
  for (const { language, code } of snippets)
    if (language === "csv") writeFileSync(join(cwd, "notes.csv"), code);
  for (const { language, code } of snippets) {
    if (language === "sh") await shell(code);
    else if (language === "js") {
      writeFileSync(join(cwd, "snippet.mjs"), code + (code.includes("export function ask") ? CALL_ASK : ""));
      expect((await run(process.execPath, ["snippet.mjs"])).stderr).not.toContain("failed");
    } else expect(language).toBe("csv");
  }
});

test("npm start serves, and prints the setup link", async () => {
  const storage = await createTestStorage();
  const child = spawn("npm", ["start"], {
    cwd: packagePath(),
    env: cleanEnv({ ...storage.env, PORT: "0" }),
    detached: true,
  });
  const closed = new Promise((resolve) => child.on("close", resolve));
  onTestFinished(async () => {
    process.kill(-child.pid!, "SIGTERM");
    await closed;
    await storage.remove();
  });
  let output = "";
  child.stdout.on("data", (text) => {
    output += text;
  });
  await expect.poll(() => output, { timeout: 100_000 }).toMatch(/\/setup\?token=\S+\s/);
  expect((await fetch(/http\S+\/setup\S+/.exec(output)![0])).status).toBe(200);
});

test("the example learns in one run, uses it in the next, and finishes with the server stopped", async () => {
  const { run } = await reader();
  const own = await serveApi(await sharedCairn());
  const example = async () =>
    (await run(process.execPath, [packagePath("examples", "learning-agent.mjs")], { CAIRN_URL: own.url }))
      .stdout;
  expect(await example()).toBe("Memory: empty. Deployed on attempt 3.\n");
  expect(await example()).toBe("Memory: recalled. Deployed on attempt 1.\n");
  await own.close();
  expect(await example()).toMatch(/^Memory: failed\. Deployed on attempt 3\./);
});

test("the example chatbot remembers its user in the next conversation, and forgets when asked", async () => {
  const { run } = await reader();
  const say = async (message) =>
    (await run(process.execPath, [packagePath("examples", "chatbot.mjs"), message])).stdout;
  await say("I'm allergic to peanuts.");
  expect(await say("What am I allergic to?")).toBe("You told me: I'm allergic to peanuts.\n");
  expect(await say("Forget about the peanuts.")).toBe("I know nothing about you from before.\n");
});

test("every link between pages leads somewhere", () => {
  const docs = readdirSync(packagePath("docs"), { recursive: true }).map((name) => `docs/${name}`);
  const broken = ["README.md", "CONTRIBUTING.md", ...docs.filter((name) => name.endsWith(".md"))].flatMap(
    (page) =>
      [...readFileSync(packagePath(page), "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
        .filter(([, target]) => !existsSync(packagePath(dirname(page), target)))
        .map(([, target]) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});
