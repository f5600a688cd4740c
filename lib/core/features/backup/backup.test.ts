import { existsSync } from "node:fs";
import { readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { openCairn } from "@/lib/core/assemble/open";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { defineJob } from "@/lib/core/kernel/jobs/define";
import { enqueueFor } from "@/lib/core/kernel/jobs/enqueue";
import { readSettings } from "@/lib/core/kernel/settings/settings";
import { freshBank, testClient } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { createTestStorage, tempFolder } from "@/lib/testing/storage";
import { createBackup } from "./create-backup";
import { restoreBackup } from "./restore-backup";

const VALUES = [
  "line\u2028break\r\n\t\\N \"q\" 'é' 会议 😀",
  null,
  "",
  { deep: [1.5, { "a b": null }] },
  "x".repeat(900_000),
];

let source: Cairn;
let file: string;
let bank: string;
let token: string;

beforeAll(async () => {
  // Always from the embedded engine, so that on Postgres this is a move between engines.
  source = await openTestCairn({ env: (await createTestStorage("")).env });
  const fixture = await freshBank({ cairn: source });
  ({ bank } = fixture);
  const { agent, ...key } = await fixture.newKey();
  token = key.token;
  await agent.writeMemories({
    bank,
    memories: VALUES.map((value, n) => ({ key: `k${n}`, value, tags: ["NULL", 'a,"b}'] })),
  });
  await agent.putMemory({ bank, key: "city", value: "lives in Oslo" });
  await agent.putMemory({ bank, key: "city", value: "lives in Lima" });
  await agent.recall({ banks: [bank], query: "Lima" });
  await enqueueFor(source, defineJob({ name: "test.later", label: "Later", run: async () => {} }), bank, {});
  file = join(await tempFolder(), "cairn.backup");
  await createBackup(source.database, file);
});

afterAll(() => source.close());

/** A backup's rows, whatever order the engine gave them in. */
async function rowsOf(path: string) {
  return String(gunzipSync(await readFile(path)))
    .split("\n")
    .slice(1, -2)
    .sort();
}

test("a restored instance holds the same rows, keys, history and jobs, and takes new writes", async () => {
  const storage = await createTestStorage();
  const settings = readSettings(storage.env);
  await restoreBackup(settings, file);
  await expect(restoreBackup(settings, file)).rejects.toThrow(/already holds accounts.*--replace/);
  await restoreBackup(settings, file, { replace: true });

  const restored = await openCairn({ settings, jobs: false });
  onTestFinished(() => restored.close().then(storage.remove));
  await createBackup(restored.database, `${file}.again`);
  expect(await rowsOf(`${file}.again`)).toEqual(await rowsOf(file));

  const agent = testClient(restored, { type: "key", token });
  for (const [n, value] of VALUES.entries())
    expect((await agent.getMemoryByKey({ bank, key: `k${n}` })).value).toEqual(value);
  // The search for conflicts, and the one queued above.
  expect((await agent.getBank({ bank })).pending_jobs).toBe(2);
  expect((await agent.recall({ banks: [bank], query: "Lima" })).results[0]?.key).toBe("city");
  const { id } = await agent.putMemory({ bank, key: "city", value: "lives in Pune" });
  expect((await agent.listVersions({ bank, id })).versions.map((version) => version.value)).toEqual([
    "lives in Lima",
    "lives in Oslo",
  ]);

  const IS_OF_A_SHARD = /_\d{6}$/;
  const schemaOf = async ({ database }: Cairn) =>
    (
      await database.pool.query(`select indexname as name from pg_indexes where schemaname = 'public'
        union all select conname from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace order by 1`)
    ).rows.filter(({ name }) => !IS_OF_A_SHARD.test(name));
  expect(await schemaOf(restored)).toEqual(await schemaOf(source));
});

test("only its owner can read a backup", async () => {
  expect((await stat(file)).mode & 0o077).toBe(0);
});

const rewrite = (change: (text: string) => string) => (bytes: Buffer) =>
  gzipSync(change(String(gunzipSync(bytes))));

/** Some flips only point the decompressor at another copy of the same text, and damage nothing. */
function flipABit(bytes: Buffer, from = bytes.length >> 1) {
  const flipped = bytes.map((byte, at) => (at === from ? byte ^ 4 : byte));
  try {
    return gunzipSync(flipped).equals(gunzipSync(bytes)) ? flipABit(bytes, from + 1) : flipped;
  } catch {
    return flipped;
  }
}

test.each([
  ["cut short", (bytes: Buffer) => bytes.subarray(0, -30), /damaged/],
  ["with a flipped bit", flipABit, /damaged/],
  ["edited and compressed again", rewrite((text) => text.replace("Oslo", "Rome")), /checksum does not match/],
  ["without its last line", rewrite((text) => text.slice(0, text.lastIndexOf('{"sha256"'))), /ends early/],
  ["that is empty", () => "", /not a file that `cairn backup` wrote/],
  ["of another kind", () => '{"value":"an export"}\n', /not a file that `cairn backup` wrote/],
  [
    "from a newer version",
    rewrite((text) => text.replace(/"schema_version":\d+/, '"schema_version":9999')),
    /newer Cairn/,
  ],
])("a backup %s is refused before anything is touched", async (_, damage, message) => {
  const folder = await tempFolder();
  await writeFile(join(folder, "bad"), damage(await readFile(file)));
  const settings = readSettings({ CAIRN_DATA_DIR: join(folder, "data") });
  await expect(restoreBackup(settings, join(folder, "bad"))).rejects.toThrow(message);
  expect(existsSync(settings.dataDir)).toBe(false);
});
