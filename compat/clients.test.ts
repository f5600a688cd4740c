import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { packagePath } from "@/lib/package";
import { freshAccount, serveApi, sharedCairn } from "@/lib/testing";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { tempFolder } from "@/lib/testing/storage";
import { runPython } from "./python";

let api: Awaited<ReturnType<typeof serveApi>>;
let home: string;
beforeAll(async () => {
  api = await serveApi(await sharedCairn());
  home = await tempFolder();
});
afterAll(() => api.close());

const cwd = packagePath("compat", "clients");

async function setUp(permissions = ["memory:read", "memory:write"]) {
  const { owner, newKey } = await freshAccount();
  const env = {
    CAIRN_URL: api.url,
    CAIRN_API_KEY: (await newKey({ permissions })).token,
    MEM0_DIR: home,
    MEM0_TELEMETRY: "false",
    LANGSMITH_TRACING: "false",
    OPENAI_AGENTS_DISABLE_TRACING: "1",
  };
  async function python(args: string[], more = {}) {
    // What one run compiles serves the next.
    const compiled = { PYTHONDONTWRITEBYTECODE: "", PYTHONPYCACHEPREFIX: home };
    const { ok, output } = await runPython("python", args, {
      cwd,
      venv: "clients/.venv",
      env: { ...env, ...compiled, ...more },
    });
    expect(ok, output).toBe(true);
    return output;
  }
  return { owner, env, python };
}

function snippetWith(name: string) {
  const snippets = readFileSync(packagePath("docs", "python.md"), "utf8").matchAll(
    /^```python\n(.*?)^```/gms,
  );
  return [...snippets].map(([, code]) => code).find((code) => code.includes(`from ${name}`))!;
}

test("Mem0's Python client keeps two users' memories apart", async () => {
  await (await setUp()).python(["mem0_calls.py"]);
});

test("Mem0's JavaScript client keeps two users' memories apart", async () => {
  const { env, owner } = await setUp();
  await promisify(execFile)(process.execPath, ["mem0-calls.mjs"], { cwd, env });
  expect((await owner.listUsers()).users).toMatchObject([{ user: "ada", facts: 0 }]);
});

test("Hindsight's Python client makes every call that the manual lists", async () => {
  await (await setUp(["full"])).python(["hindsight_calls.py"]);
});

test.each([
  ["mem0", "I am allergic to peanuts"],
  ["hindsight_client", "Releases go out on Tuesdays"],
  ["langchain_mcp_adapters", "Staging runs Postgres 17"],
])("the manual's snippet for %s prints what it stored", async (name, stored) => {
  expect(await (await setUp()).python(["-c", snippetWith(name)])).toContain(stored);
});

test("the manual's OpenAI agent stores what its model asks it to", async () => {
  const model = await startMockModels();
  onTestFinished(model.close);
  const content = "Ben reviews the billing code";
  const turns = [
    {
      type: "function_call",
      id: "f",
      call_id: "c",
      name: "remember",
      arguments: JSON.stringify({ content }),
    },
    {
      type: "message",
      id: "m",
      role: "assistant",
      status: "completed",
      content: [{ type: "output_text", text: "Noted", annotations: [] }],
    },
  ];
  model.intercept = () => ({
    status: 200,
    body: { id: "r", object: "response", status: "completed", output: [turns.shift()] },
  });
  const { owner, python } = await setUp();
  const output = await python(["-c", snippetWith("agents")], {
    OPENAI_BASE_URL: model.url,
    OPENAI_API_KEY: "none",
  });
  expect(output).toContain("Noted");
  expect((await owner.listMemories({ bank: "team" })).memories).toMatchObject([{ value: content }]);
});
