import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import {
  CHATS,
  CLAUDE_CHATS,
  CLAUDE_FOLDER,
  jsonLines,
  LETTA_AGENT,
  OPENMEMORY_LINES,
  OPENMEMORY_ZIP,
  zip,
} from "@/lib/testing/import-samples";
import { checkItem } from "../import/check-item";
import { Spool } from "../input/spool";
import { UnpacksTooLarge, unpack } from "../input/unpack";
import { FileProblem } from "../problems";
import { Reading } from "../reading";
import { MARKDOWN_EXPORT_MARK, markdownSection } from "./markdown-export";
import { readFile } from "./read-file";

const fixture = (name) =>
  readFileSync(new URL(`../../../../testing/fixtures/${name}`, import.meta.url), "utf8");

async function read(data, options = {}, pieceSize = undefined) {
  const reading = new Reading(options);
  const upload = await Spool.create();
  const items = [];
  try {
    await upload.append(data);
    for (const file of (await unpack(upload, reading, 1_000_000)).files) {
      reading.entry = file.name === (options.file_name ?? "") ? undefined : file.name;
      const source = pieceSize ? { name: "", bytes: () => pieces(Buffer.from(data), pieceSize) } : file;
      for await (const item of readFile(source, reading, () => {})) items.push(item);
    }
  } catch (error) {
    if (!(error instanceof FileProblem)) throw error;
    reading.fail(error);
  } finally {
    await upload.close();
  }
  return {
    items,
    fields: items.map((item) => item.fields),
    values: items.map((item) => item.fields.value),
    formats: [...reading.formats],
    problems: reading.problems.join("\n"),
    warnings: reading.warnings.map((warning) => warning.message).join("\n"),
    skipped: reading.skipped,
  };
}

async function* pieces(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

const CSV =
  'key,value,priority,is_archived,memory_at\ncity,"Zürich, “old” town",70,true,2024-03-15T10:30:00Z\n';
const CITY = {
  key: "city",
  value: "Zürich, “old” town",
  priority: 70,
  is_archived: true,
  memory_at: "2024-03-15T10:30:00.000Z",
};

describe("the same record, saved another way", () => {
  test.each(
    Object.entries({
      "as it is": CSV,
      "with a byte order mark": `\uFEFF${CSV}`,
      "in UTF-16": iconv.encode(CSV, "utf-16le", { addBOM: true }),
      "in big-endian UTF-16 with no mark": iconv.encode(CSV, "utf-16be"),
      "in Windows-1252": iconv.encode(CSV, "windows-1252"),
      "with CRLF": CSV.replaceAll("\n", "\r\n"),
      "with CR": CSV.replaceAll("\n", "\r"),
      "with semicolons": `sep=;\n${CSV.replace(/,(?! )/g, ";")}`,
      "with tabs and empty cells":
        "key\ttags\tvalue\tpriority\tis_archived\tmemory_at\ncity\t\tZürich, “old” town\t70\t1\t1710498600",
      "below a title": `My "best notes,,\n,,\n${CSV},,,,\n\n`,
      "with a header in words": CSV.replace(/^.*/, " Key ,VALUE,Priority,Is Archived,memoryAt"),
      "as a spreadsheet spells it": CSV.replace(/70.*/, "7.0E+01,WAHR,15.03.2024 16:00 +0530"),
      gzipped: gzipSync(CSV),
      zipped: zip({ "a.csv": CSV, "__MACOSX/._a.csv": "\0\0" }),
      "as JSON Lines": jsonLines(CITY),
      "as a JSON array in a code fence": `\`\`\`json\n// mine\n[${JSON.stringify(CITY, null, 2)},]\n\`\`\``,
      "as a wrapped list": JSON.stringify({ memories: [{ ...CITY, priority: "70" }] }),
    }),
  )("%s", async (_name, data) => {
    expect(await read(data)).toMatchObject({ fields: [CITY], problems: "" });
  });
});

describe("a refusal names the line, the field and the fix", () => {
  test.each([
    ['[{"x":1}]', /line 1: value: is missing.*"x"/],
    ['{"value":"a"}\n\n{"value":"b}\n{"value":"c"}', /line 3: This is not valid JSON/],
    ['[\n{"value":"a"},\n{"value":"b"}', /line 3: .*cut short/],
    ['[\n{"value":"a",\n"tags":["x" "y"]}]', /line 3: This is not valid JSON/],
    ['oops\n{"value":"a"}', /line 1: This is not valid JSON/],
    ['{"value":{"n":12345678901234567890}}', /line 1: value: The number .* cannot be kept exactly/],
    [
      'key,value,priority\r\na,"two\r\nlines",1\r\n\r\nb,x,high\r\n',
      /line 5: priority: "high" is not a whole number/,
    ],
    ["value,priority\nx,1.000", /line 2: priority: .*thousands/],
    ["key,value\na,likes tea, not coffee", /line 2: "not coffee" is in no column/],
    ["key,value,tier\na,cut sho", /line 2: tier: is missing/],
    ['key,value\na,"open\nb,fine\nc,"closed" twice\n', /line 2: A quote/],
    ["key,tags\na,b", /line 1: value: there is no such column/],
    ["name,age\nOla,31", /value: there is no such column/],
    ["value,memory_at\nx,2024-03-15 10:30", /line 2: memory_at: .*no time zone/],
    ["value,memory_at\nx,01/02/2024", /memory_at: .*day first or month first/],
    ["value,memory_at\nx,45366", /memory_at: .*serial/],
    ["value,memory_at\nx,2023-02-29T00:00:00Z", /memory_at: .*not a real date/],
    [iconv.encode("fine\nЖивёт в Осло", "windows-1251"), /looks like Windows-1251.*encoding option/],
    ["<!DOCTYPE html><title>Sign in</title>", /web page/],
    [zip({ "[Content_Types].xml": "" }), /Save it as CSV/],
    [gzipSync(CSV).subarray(0, 40), /cannot be unpacked/],
  ])("%#: %s", async (data, message) => {
    expect((await read(data)).problems).toMatch(message);
  });

  test("several mistakes show at once", async () => {
    expect((await read(jsonLines({ key: "a" }, { value: 1 }, { key: "c" }))).problems).toMatch(
      /line 1.*\nline 3/,
    );
  });

  test("an archive may not unpack past the limit", async () => {
    await expect(read(zip({ "a.txt": "a".repeat(1_000_001) }))).rejects.toBeInstanceOf(UnpacksTooLarge);
  });
});

test("options settle what is ambiguous, except an hour that the clocks repeat or skip", async () => {
  const options = { time_zone: "Europe/Oslo", date_order: "mdy" };
  const timeOf = (text) => read(`value,memory_at\nx,${text}`, options);
  expect((await timeOf("7/1/2024 1:30 PM")).fields[0].memory_at).toBe("2024-07-01T11:30:00.000Z");
  expect((await timeOf("2024-10-27 02:30")).problems).toMatch(/change of the clocks/);
  expect((await timeOf("2024-03-31 02:30")).problems).toMatch(/change of the clocks/);
  expect(
    (await read(iconv.encode("Живёт в Осло", "windows-1251"), { encoding: "windows-1251" })).values,
  ).toEqual(["Живёт в Осло"]);
});

test("a spreadsheet's totals are no memory, but a memory may be called total", async () => {
  expect(await read("value,priority\nTea,70\nTotal,70")).toMatchObject({ values: ["Tea"], skipped: 1 });
  expect(await read("key,value\ntotal,70")).toMatchObject({ values: ["70"], skipped: 0 });
});

test("unknown fields go into metadata without replacing any", async () => {
  const { fields, warnings } = await read(jsonLines({ text: "a", mood: "calm", metadata: { mood: "own" } }));
  expect(fields).toEqual([{ value: "a", metadata: { mood: "own", imported_mood: "calm" } }]);
  expect(warnings).toMatch(/"mood".*kept in metadata/);
});

describe("other products' files", () => {
  test("Mem0", async () => {
    const { items, formats } = await read(fixture("mem0.json"));
    expect(formats).toEqual(["mem0"]);
    expect(items).toMatchObject([
      { user: "alice", session: "trip-1", fields: { metadata: { agent_id: "planner" } } },
      { session: undefined, fields: { expires_at: "2099-07-01T00:00:00.000Z" } },
      { fields: { value: "Is vegetarian and loves crème brûlée", metadata: { topic: "food" } } },
    ]);
  });

  test("a page of Mem0 warns that there may be more", async () => {
    const results = Array.from({ length: 20 }, (_, id) => ({ id, memory: "m", categories: ["food"] }));
    expect((await read(JSON.stringify(results))).warnings).toMatch(/exactly 20/);
    const page = await read(JSON.stringify({ next: "page-2", results: results.slice(0, 1) }));
    expect(page).toMatchObject({ warnings: expect.stringMatching(/one page/), fields: [{ tags: ["food"] }] });
  });

  test("OpenMemory", async () => {
    const { fields, skipped, formats } = await read(OPENMEMORY_ZIP);
    expect({ skipped, formats }).toEqual({ skipped: 1, formats: ["openmemory"] });
    expect(fields.map((memory) => memory.is_archived)).toEqual([false, true, true]);
    expect(fields[0]).toMatchObject({
      tags: ["work"],
      memory_at: "2024-03-15T10:30:00.000Z",
      metadata: { app: "editor" },
    });
  });

  test("Letta", async () => {
    expect((await read(JSON.stringify(LETTA_AGENT))).fields).toMatchObject([
      { key: "persona", is_locked: true, description: "Who I am" },
      { key: "human", is_locked: false, tags: ["people"] },
      { key: "human (2)", value: "Name: Ola" },
    ]);
    expect((await read(JSON.stringify(LETTA_AGENT.blocks[0]))).formats).toEqual(["letta"]);
  });

  test("Claude Code", async () => {
    const { fields, warnings } = await read(zip(CLAUDE_FOLDER));
    expect(fields).toMatchObject([
      { key: "CLAUDE/Project/Build", value: "Run it:\n```sh\n# not a heading\nmake\n```" },
      { key: "CLAUDE/Project/Style" },
      { key: "memory/deploys", value: "Deploy on Tuesdays.\nNever on Fridays." },
      {
        key: "memory/testing",
        description: "Rule: no mocks",
        tags: ["feedback"],
        value: "Use a real database.",
      },
    ]);
    expect(warnings).toMatch(/@file.*\n.*index/);
  });

  test("Hermes", async () => {
    const text = "Uses fish\r\nand tmux\r\n§\r\nSee § 4\r\n§\r\n";
    expect((await read(text, { file_name: "notes.json" })).values).toEqual([
      "Uses fish\nand tmux",
      "See § 4",
    ]);
  });

  test("plain text", async () => {
    const text = "[2024] Moved, at last\n- Likes tea\n\n2) Has a cat\n-5 °C is fine\n";
    expect((await read(text)).values).toEqual([
      "[2024] Moved, at last",
      "Likes tea",
      "Has a cat",
      "-5 °C is fine",
    ]);
  });
});

test("a row may be padded to a spreadsheet's width, and endless empty cells are refused", async () => {
  const padded = (cells) => read(`key,value\ncity,Oslo${",".repeat(cells)}\n`, { file_name: "a.csv" });
  expect((await padded(16_382)).values).toEqual(["Oslo"]);
  expect((await padded(20_000)).problems).toMatch(/line 2.*is in no column/);
});

test("every Markdown file of this repository is read as Markdown", async () => {
  const root = new URL("../../../../../", import.meta.url);
  const names = execFileSync("git", ["ls-files", "*.md"], { cwd: root, encoding: "utf8" }).trim().split("\n");
  expect(names).toContain("docs/dashboard.md");
  for (const file_name of names) {
    const reading = new Reading({ file_name });
    const bytes = () => pieces(readFileSync(new URL(file_name, root)), 65_536);
    const checked = [];
    for await (const item of readFile({ name: file_name, bytes }, reading, () => {}))
      checked.push(checkItem(item, reading, { keyChars: 512, valueBytes: 2 ** 20, nesting: 32 }));
    expect([file_name, [...reading.formats], reading.problems, checked.length > 0]).toEqual([
      file_name,
      ["markdown"],
      [],
      true,
    ]);
  }
});

describe("fuzzing", () => {
  const samples = [
    CSV,
    OPENMEMORY_LINES,
    JSON.stringify(CHATS),
    JSON.stringify(CLAUDE_CHATS),
    JSON.stringify(LETTA_AGENT),
    fixture("mem0.json"),
    fixture("mcp-memory.jsonl"),
    ...Object.values(CLAUDE_FOLDER),
    OPENMEMORY_ZIP,
    "Likes tea\n§\nHas a cat\n",
    `${MARKDOWN_EXPORT_MARK}\n${markdownSection("a *key*", { list: [1] }, { tags: ["t"], priority: 70 })}`,
  ].map((sample) => Buffer.from(sample));

  test("a damaged file is read or refused, and nothing else", async () => {
    const scraps = fc.constantFrom(
      "",
      '"',
      "{",
      "}",
      "[",
      "]",
      ",",
      ":",
      "\n",
      "\\",
      "null",
      "\0",
      "*a",
      "1e999",
      "---",
    );
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(12), scraps), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...samples), damage, async (sample, edits) => {
        let data = sample;
        for (const [position, length, scrap] of edits) {
          const at = position % data.length;
          data = Buffer.concat([data.subarray(0, at), Buffer.from(scrap), data.subarray(at + length)]);
        }
        await expect(read(data)).resolves.toHaveProperty("problems");
      }),
      { seed: 11, numRuns: 600 },
    );
  });

  test("JSON is cut into the same records wherever its pieces end", async () => {
    const values = fc.array(fc.jsonValue({ stringUnit: "binary" }), { minLength: 1, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(values, fc.integer({ min: 1, max: 9 }), fc.boolean(), async (given, size, asArray) => {
        const records = given.map((value) => ({ value }));
        const text = asArray ? JSON.stringify(records, null, 1) : jsonLines(...records);
        expect(JSON.stringify((await read(text, {}, size)).fields)).toBe(JSON.stringify(records));
      }),
      { seed: 12, numRuns: 100 },
    );
  });
});
