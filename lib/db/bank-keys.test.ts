// The schema keeps banks apart: each unique key includes the bank, and each foreign key stays within it.

import { beforeAll, expect, test } from "vitest";
import { sharedCairn } from "@/lib/testing";
import { unnamedTables } from "@/lib/testing/bank-naming";
import { citusNodes } from "@/lib/testing/databases";
import { COPIED_TABLES } from "./citus";

let keys: { table: string; name: string; columns: string[] }[];
let references: { table: string; name: string; target: string; pairs: string[] }[];
let bankTables: string[];

beforeAll(async () => {
  const { pool } = (await sharedCairn()).database;
  const rows = async (text: string) => (await pool.query(text)).rows;
  const column = (table: string, number: string) =>
    `(select attname::text from pg_attribute where attrelid = ${table} and attnum = ${number})`;
  bankTables = (
    await rows(`select table_name from information_schema.columns join information_schema.tables using (table_schema, table_name)
      where table_schema = 'public' and table_type = 'BASE TABLE' and column_name = 'bank_id'`)
  ).map((row) => row.table_name);
  keys = await rows(`select indrelid::regclass::text as "table", indexrelid::regclass::text as name,
    array(select ${column("indrelid", "n")} from unnest(indkey) n) as columns from pg_index where indisunique or indisexclusion`);
  references =
    await rows(`select conrelid::regclass::text as "table", conname as name, confrelid::regclass::text as target,
    array(select ${column("conrelid", "a")} || '=' || ${column("confrelid", "b")} from unnest(conkey, confkey) pair(a, b)) as pairs
    from pg_constraint where contype = 'f'`);
});

test("every unique key of a bank's table starts with the bank", () => {
  expect(bankTables).toEqual(expect.arrayContaining(["memories", "memory_versions", "events", "links"]));
  expect(keys.filter((key) => bankTables.includes(key.table) && key.columns[0] !== "bank_id")).toEqual([]);
});

test("no foreign key leads from one bank to another", () => {
  const between = references.filter(({ target }) => bankTables.includes(target));
  expect(between.length).toBeGreaterThan(0);
  expect(between.filter(({ pairs }) => !pairs.includes("bank_id=bank_id"))).toEqual([]);
});

test("a bank's tables otherwise refer only to tables that all banks share", () => {
  const outward = references.filter(
    ({ table, target }) => bankTables.includes(table) && !bankTables.includes(target),
  );
  expect(outward.filter(({ target }) => !COPIED_TABLES.includes(target))).toEqual([]);
});

test.skipIf((await citusNodes()).length > 0)(
  "the check that every test on Postgres makes finds a table whose bank is not named",
  async () => {
    const { pool } = (await sharedCairn()).database;
    const check = (text: string) => unnamedTables(pool, text, [crypto.randomUUID()]);
    const versions = (bank: string) => `(select count(*) from memory_versions where bank_id = ${bank})`;
    expect(await check("select from memories where id = $1")).toEqual(["memories"]);
    expect(await check(`select ${versions("memories.bank_id")} from memories where bank_id = $1`)).toEqual([
      "memory_versions",
    ]);
    expect(await check(`select ${versions("$1")} from memories where bank_id = $1`)).toEqual([]);
  },
);
