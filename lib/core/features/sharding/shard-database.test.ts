import { randomBytes } from "node:crypto";
import { describe, expect, onTestFinished, test } from "vitest";
import { applyMigrations, knownMigrations } from "@/lib/db/migrate";
import { inTransaction } from "@/lib/db/pool";
import { freshBank, sharedCairn, testClient } from "@/lib/testing";
import { openTestCairn, reopenTestCairn } from "@/lib/testing/database";
import { citusNodes, createDatabase, dropDatabase, queryOnce } from "@/lib/testing/databases";
import { shardDatabase } from "./shard-database";

const onCitus = (await citusNodes()).length > 0;

test.skipIf(onCitus)("a database without Citus is refused, with what to do", async () => {
  const { database } = await sharedCairn();
  await expect(shardDatabase(database)).rejects.toThrow(/CREATE EXTENSION citus.*Nothing was changed/);
});

describe.runIf(onCitus)("on Citus", () => {
  test("a database in use is sharded whole, twice over, and keeps no copy on the coordinator", async () => {
    const serverUrl = process.env.TEST_DATABASE_URL!;
    const name = process.env.CAIRN_TEST_PREFIX + randomBytes(4).toString("hex");
    const url = await createDatabase(serverUrl, name, { shard: false });
    const before = await openTestCairn({ env: { DATABASE_URL: url } });
    const { owner, account, bank } = await freshBank({ cairn: before });
    await owner.putMemory({ bank, key: "city", value: "Ada lives in Oslo" });
    const { id } = await owner.putMemory({ bank, key: "city", value: "Ada lives in Bergen" });

    expect(await shardDatabase(before.database)).toMatchObject({ changed: true, workers: 2 });
    expect(await shardDatabase(before.database)).toMatchObject({ changed: false, workers: 2 });

    const cairn = await reopenTestCairn(before);
    onTestFinished(() => cairn.close().then(() => dropDatabase(serverUrl, name)));
    const again = testClient(cairn, { type: "account", id: account.id });
    expect((await again.recall({ banks: [bank], query: "Where does Ada live?" })).block).toContain("Bergen");
    expect(JSON.stringify(await again.listVersions({ bank, id }))).toContain("Oslo");
    expect(await again.putMemory({ bank, key: "city", value: "Ada lives in Tromsø" })).toMatchObject({
      version: 3,
    });
    const leftBehind =
      "select logicalrelid::text from pg_dist_partition where pg_relation_size(logicalrelid) > 0";
    expect(await queryOnce(url, `${leftBehind} and repmodel = 's' and partmethod = 'h'`)).toEqual([]);
  });

  test("a later migration's table is placed with its bank, and goes with it", async () => {
    const cairn = await openTestCairn();
    onTestFinished(cairn.close);
    const { owner, bank } = await freshBank({ cairn });
    const { pool } = cairn.database;
    const statements = [
      'CREATE TABLE "later" ("bank_id" uuid PRIMARY KEY NOT NULL)',
      'ALTER TABLE "later" ADD FOREIGN KEY ("bank_id") REFERENCES "bank_states" ON DELETE cascade',
      'INSERT INTO "later" SELECT "bank_id" FROM "bank_states"',
      'ALTER TABLE "memories" ADD COLUMN "later" text',
      'ALTER TABLE "banks" ADD COLUMN "later" text',
      'CREATE INDEX "later_index" ON "memories" ("bank_id", "later")',
    ];
    const later = { sql: statements, hash: "later", bps: true, folderMillis: 0 };
    await inTransaction(pool, (client) => applyMigrations(client, [...knownMigrations(), later]));
    expect((await pool.query("select bank_id from later")).rows).toEqual([{ bank_id: bank }]);
    await owner.deleteBank({ bank });
    expect((await pool.query("select bank_id from later")).rows).toEqual([]);
  });

  test("a write and a recall reach one worker", async () => {
    const cairn = await openTestCairn({ env: { CAIRN_POOL_SIZE: "2" } });
    onTestFinished(cairn.close);
    const { newKey, bank } = await freshBank({ cairn });
    const { agent } = await newKey();
    await agent.putMemory({ bank, key: "city", value: "Ada lives in Oslo" });

    const sent: { command: string; node: string }[] = [];
    const clients = await Promise.all([cairn.database.pool.connect(), cairn.database.pool.connect()]);
    for (const client of clients) {
      await client.query("set citus.log_remote_commands to on");
      client.on("notice", ({ message = "", detail = "" }) => {
        if (message.startsWith("issuing")) sent.push({ command: message, node: /@(\S+)/.exec(detail)![1]! });
      });
      client.release();
    }
    await agent.putMemory({ bank, key: "city", value: "Ada lives in Bergen", tags: ["home"] });
    await agent.writeMemories({
      bank,
      memories: [{ value: "Bob lives in Lund" }, { value: "Cy lives in Turku" }],
    });
    await agent.recall({ banks: [bank], query: "Where does Ada live?", tags: ["home"] });
    await agent.listMemories({ bank });

    expect(sent.filter(({ command }) => command.includes("UPDATE public.bank_states"))).toHaveLength(2);
    expect(new Set(sent.map(({ node }) => node)).size).toBe(1);
  });
});
