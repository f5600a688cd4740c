import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Database, openDatabase } from "@/lib/db/open";
import { createTestStorage, type TestStorage } from "@/lib/testing/storage";

let storage: TestStorage;
let database: Database;

beforeAll(async () => {
  storage = await createTestStorage();
  const { DATABASE_URL: url, CAIRN_DATA_DIR: dataDir } = storage.env;
  database = await openDatabase(url ? { url } : { dataDir });
});

afterAll(async () => {
  await database.close();
  await storage.remove();
});

test("concurrent transactions mixed with failing queries each get their own answer", async () => {
  const { db, pool } = database;
  await pool.query("create table tally (n int primary key)");
  await Promise.all(
    Array.from({ length: 200 }, async (_, n) => {
      if (n % 5 === 0)
        await expect(pool.query("select 1 / $1::int", [0])).rejects.toMatchObject({ code: "22012" });
      if (n % 7 === 0) await expect(pool.query("selec $1", [n])).rejects.toMatchObject({ code: "42601" });
      const write = db.transaction(async (tx) => {
        await tx.execute(sql`insert into tally values (${n})`);
        expect((await tx.execute(sql`select ${n}::int as n`)).rows).toEqual([{ n }]);
        if (n % 2) await tx.execute(sql`insert into tally values (${n})`);
      });
      await (n % 2 ? expect(write).rejects.toMatchObject({ cause: { code: "23505" } }) : write);
    }),
  );
  const { rows } = await pool.query("select count(*)::int as kept, sum(n % 2)::int as odd from tally");
  expect(rows).toEqual([{ kept: 100, odd: 0 }]);
});

test("a value of many megabytes goes there and back", async () => {
  const text = "é漢".repeat(4_000_000);
  const { rows } = await database.pool.query("select $1::text as text", [text]);
  expect(rows[0].text === text).toBe(true);
});

test("a connection dropped in mid-transaction leaves nothing behind", async () => {
  const client = await database.pool.connect();
  await client.query("begin; create table abandoned (n int)");
  await expect(client.query("select 1 / $1::int", [0])).rejects.toThrow();
  client.release(true);
  expect((await database.pool.query("select to_regclass('abandoned') as found")).rows).toEqual([
    { found: null },
  ]);
});

test("the extensions that search needs are there", async () => {
  await database.pool.query(
    "create extension if not exists pg_trgm; create extension if not exists btree_gin",
  );
  expect((await database.pool.query("select similarity('cairn', 'cairn') as s")).rows).toEqual([{ s: 1 }]);
});
