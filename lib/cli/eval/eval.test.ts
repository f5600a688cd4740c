import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serveApi } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { bankWith } from "@/lib/testing/recall";
import { runCli } from "@/lib/testing/server-process";

let folder: string;
let instance: Awaited<ReturnType<typeof openTestCairn>>;
let server: Awaited<ReturnType<typeof serveApi>>;
let cairn: (...args: string[]) => ReturnType<typeof runCli>;

beforeAll(async () => {
  instance = await openTestCairn({ jobs: true });
  const fixture = await bankWith(
    { tea: "Ana drinks green tea", bike: "Ben rides a bike" },
    { cairn: instance },
  );
  const { token } = await fixture.newKey();
  folder = await mkdtemp(join(tmpdir(), "cairn-eval-"));
  server = await serveApi(fixture.cairn);
  cairn = (...args) => runCli(args, { CAIRN_URL: server.url, CAIRN_API_KEY: token });
});

afterAll(async () => {
  await server.close();
  await instance.close();
  await rm(folder, { recursive: true });
});

test("cairn recall searches the caller's banks, and fails on a mistyped one", async () => {
  expect((await cairn("recall", "what does Ana drink?")).stdout).toMatch(/notes +tea +Ana drinks green tea/);
  expect(await cairn("recall", "tea", "--bank", "ntoes")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no bank named "ntoes"'),
  });
});

test("cairn eval saves checks from a file, lists misses, and fails below a floor", async () => {
  const file = join(folder, "checks.jsonl");
  await writeFile(file, '{"query":"drinks","expected":["tea"],"note":1}\n\n{"query":"cycling"}\n');
  expect((await cairn("eval", "--bank", "notes", "--checks", file)).stderr).toMatch(/line 3: expected/);

  await writeFile(file, '{"query":"drinks","expected":["tea"]}\n{"query":"cycling","expected":["bike"]}\n');
  const { code, stdout } = await cairn("eval", "--bank", "notes", "--checks", file, "--min-recall", "0.9");
  expect(stdout).toMatch(/notes +2 +0.500 +0.500 +0.500.*cycling +bike/s);
  expect(code).toBe(1);
});

test("cairn eval loads a labelled set, and honours a question's time", async () => {
  const lines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");
  await writeFile(
    join(folder, "a.memories.jsonl"),
    lines({ key: "k", value: "The kiln is hot", memory_at: "2026-03-01T00:00:00Z" }),
  );
  await writeFile(
    join(folder, "a.questions.jsonl"),
    lines(
      { query: "kiln", expected: ["k"] },
      { query: "kiln", expected: ["k"], before: "2026-01-01T00:00:00Z" },
      { query: "thanks", expected: [] },
    ),
  );
  const { scores } = JSON.parse((await cairn("eval", "--set", folder, "--json")).stdout);
  expect(scores.at(-1)).toMatchObject({ questions: 3, recall: 0.5, in_block: 0.5, empty_block: 1 });
});

test("cairn eval converts files in LoCoMo's format", async () => {
  const conversation = {
    session_1_date_time: "1:56 pm on 8 May, 2023",
    session_1: [
      { speaker: "Ana", dia_id: "D1:1", text: "Look!", blip_caption: "a red kayak" },
      { speaker: "Ben", dia_id: "D1:2", text: "Nice." },
    ],
  };
  const qa = [
    { question: "What colour is the kayak?", evidence: ["D1:1; D9:9"], category: 4 },
    { question: "What is Ben's kayak called?", evidence: ["D1:2"], category: 5 },
  ];
  await writeFile(join(folder, "all.json"), JSON.stringify([{ sample_id: "conv-1", conversation, qa }]));
  const report = JSON.parse((await cairn("eval", "--locomo", folder, "-k", "1", "--json")).stdout);
  expect(report).toMatchObject({ checks: 1, scores: [{ k: 1, recall: 1 }], banks: [{ bank: "locomo-1" }] });
});
