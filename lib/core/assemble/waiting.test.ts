import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { describe, expect, onTestFinished, test } from "vitest";
import { removeBank } from "@/lib/core/features/banks/delete-bank";
import { changeBank } from "@/lib/core/features/banks/update-bank";
import { importFile } from "@/lib/core/features/transfer/import-file";
import { stopGivingWay } from "@/lib/core/kernel/request/lock-wait";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { asJob, withContext } from "@/lib/core/kernel/request/scope";
import { writeMemories } from "@/lib/core/memory/write/write";
import { tracesStored } from "@/lib/core/recall/traces/trace-queue";
import { removeSnapshots, snapshotEmbedded } from "@/lib/db/embedded/snapshot";
import { openDatabase } from "@/lib/db/open";
import { freshBank, manualClock, otherProcess, serveApi } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { columnsHolding } from "@/lib/testing/find-text";
import { transferClient } from "@/lib/testing/transfer";

const onPostgres = Boolean(process.env.TEST_DATABASE_URL);
const writeDraft = (ctx) => writeMemories(ctx, [{ key: "draft", value: "uncommitted tea" }]);

/** A transaction that has changed the bank, and stays open until it is told how to end. */
async function hold(cairn, bank: string, change: (ctx) => Promise<unknown> = writeDraft) {
  let end = (_commits: boolean) => {};
  let done: Promise<unknown> = Promise.resolve();
  await new Promise<void>((changed, failed) => {
    done = asJob(otherProcess(cairn), "test", bank, async (ctx) => {
      await change(ctx);
      const commits = await new Promise((resolve) => {
        end = resolve;
        changed();
      });
      if (!commits) throw new Error("Rolled back.");
      return (await ctx.db.execute(sql`show synchronous_commit`)).rows[0];
    }).catch(failed);
  });
  const finish = (commits: boolean) => {
    end(commits);
    return done;
  };
  onTestFinished(() => void end(false));
  return { commit: () => finish(true), rollBack: () => finish(false) };
}

async function countIn(client, bank: string) {
  return (await client.listMemories({ bank })).memories.length;
}

async function twoBanks(options = {}) {
  const fixture = await freshBank(options);
  const key = await fixture.newKey();
  await fixture.owner.putMemory({ bank: fixture.bank, key: "drink", value: "black tea" });
  const { bank_id: other } = await fixture.owner.putMemory({
    bank: "other",
    key: "drink",
    value: "green tea",
  });
  return { ...fixture, ...key, other };
}

describe("while a long transaction changes one bank", () => {
  test.each(["commit", "rollBack"] as const)(
    "other banks are read and recalled, and that is on record after a %s",
    async (ending) => {
      const { cairn, owner, agent, newKey, bank, other } = await twoBanks();
      await owner.putMemory({ bank: "user-ada", key: "city", value: "Oslo" });
      const limited = (await newKey({ banks: [other] })).agent;
      const held = await hold(cairn, bank);

      for (let n = 0; n < 5; n++)
        expect((await agent.recall({ banks: ["other", "not-yet"], query: "tea" })).block).toContain(
          "green tea",
        );
      expect((await limited.recall({ query: "tea" })).results).toHaveLength(1);
      expect(await agent.getMemoryByKey({ bank: other, key: "drink" })).toMatchObject({ value: "green tea" });
      await expect(agent.getMemoryByKey({ bank: other, key: "none" })).rejects.toMatchObject({ status: 404 });
      expect((await agent.loadContext({ user: "ada" })).block).toContain("Oslo");
      await tracesStored(cairn);

      await held[ending]();
      expect((await owner.listTraces({ bank_id: other })).traces).toHaveLength(6);
      expect((await owner.listTraceSteps({ user: "ada" })).steps).toMatchObject([{ type: "recall" }]);
      const drafts = await owner.recall({ banks: [bank], query: "uncommitted" });
      expect(drafts.results).toHaveLength(ending === "commit" ? 1 : 0);
    },
  );

  test("no read sees what it has not committed", async () => {
    const { cairn, owner, agent, bank, other } = await twoBanks();
    const held = await hold(cairn, bank);
    const reads = Promise.all([
      agent.recall({ banks: [other, bank], query: "tea" }),
      agent.recall({ query: "tea" }),
      agent.listMemories({ bank: "notes" }),
      agent.getMemoryContext({ bank }),
      owner.listActivity({}),
      countIn(agent, bank),
    ]);
    await agent.recall({ banks: [other], query: "tea" });
    await sleep(200);
    await held.rollBack();
    expect((await reads).at(-1)).toBe(1);
    expect(JSON.stringify(await reads)).not.toMatch(/uncommitted|draft/);
  });

  test("a bank whose deletion is rolled back is never missing", async () => {
    const { cairn, agent, bank } = await twoBanks();
    const held = await hold(cairn, bank, removeBank);
    const read = agent.recall({ banks: ["notes"], query: "tea" });
    await sleep(200);
    await held.rollBack();
    expect((await read).block).toContain("black tea");
  });

  test("a trace stored meanwhile does not let its commit skip the disk", async () => {
    const { cairn, agent, bank, other } = await twoBanks();
    const [usual] = (await cairn.database.db.execute(sql`show synchronous_commit`)).rows;
    const held = await hold(cairn, bank);
    await agent.recall({ banks: [other], query: "tea" });
    await tracesStored(cairn);
    expect(await held.commit()).toEqual(usual);
  });

  test("a write whose caller has left is dropped, on every surface", async () => {
    const { cairn, owner, token, bank } = await twoBanks();
    const api = await serveApi(cairn);
    onTestFinished(api.close);
    const tool = { name: "write_memory", arguments: { key: "mcp", value: "tea" } };
    const writes = [
      ["PUT", `/api/v1/banks/${bank}/keys/rest`, { value: "tea" }],
      ["POST", `/api/v1/banks/${bank}/import`, { key: "import", value: "tea" }],
      ["PUT", `/api/playbooks/${bank}/memory/playbook`, { value: "tea" }],
      ["POST", `/api/mcp/${bank}`, { jsonrpc: "2.0", id: 1, method: "tools/call", params: tool }],
      ["POST", "/v1/default/banks/notes/memories", { items: [{ content: "hindsight" }] }],
    ] as const;
    const headers = {
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    };
    const sendAll = (signal?: AbortSignal) =>
      writes.map(([method, path, body]) =>
        fetch(api.url + path, { method, headers, signal, body: JSON.stringify(body) }).then(
          (response) => response.text(),
          () => "left",
        ),
      );
    const count = () => countIn(owner, bank);

    const held = await hold(cairn, bank);
    expect(await Promise.all(sendAll(AbortSignal.timeout(500)))).toEqual(writes.map(() => "left"));
    await sleep(100);
    await held.rollBack();
    await owner.putMemory({ bank, key: "drink", value: "white tea" });
    await sleep(400);
    expect(await count()).toBe(1);
    const replies = await Promise.all(sendAll());
    expect(await count(), replies.join("\n")).toBe(1 + writes.length);
  });
});

test.each([false, true])("recalls pass an import into many banks (dry run: %s)", async (dry_run) => {
  const { cairn, account, agent, bank, other } = await twoBanks();
  const lines = Array.from({ length: 1500 }, (_, n) =>
    JSON.stringify({ id: n, memory: `tea ${n}`, user_id: [null, "ada", "bob"][n % 3] }),
  );
  const file = lines.join("\n");
  let written = 0;
  let passed = 0;
  const seen: Promise<number>[] = [];
  await importFile(
    cairn,
    { credential: { type: "account", id: account.id }, surface: "library" },
    { bank, dry_run },
    {
      bytes: [Buffer.from(file)],
      onProgress({ phase, done }) {
        if (phase !== "writing" || done === 0) return;
        written = done;
        if (seen.length > 0) return;
        seen.push(countIn(agent, bank));
        void agent.recall({ banks: [other], query: "tea" }).then(() => {
          passed = written;
        });
      },
    },
  );
  expect(passed).toBeGreaterThan(0);
  expect(passed).toBeLessThan(1500);
  if (dry_run) expect(await seen[0]).toBe(1);
});

test("deleting a large user takes their sessions' rows and nobody else's", async () => {
  const { cairn, owner, other } = await twoBanks();
  await owner.putSession({ user: "ada", session: "trip" });
  const session = (await owner.listSessions({ user: "ada" })).sessions[0]!.bank_id;
  const memories = Array.from({ length: 200 }, (_, n) => ({ key: `k${n}`, value: `zebrawood tea ${n}` }));
  for (const bank of ["user-ada", session]) await owner.writeMemories({ bank, memories });
  expect(await owner.deleteBank({ bank: "user-ada" })).toMatchObject({ deleted: 200 });
  expect(await columnsHolding(cairn, "zebrawood")).toEqual([]);
  expect((await owner.recall({ banks: [other], query: "tea" })).block).toContain("green tea");
});

test.skipIf(onPostgres)("recalls pass the copy that a backup makes, and the copy opens whole", async () => {
  const { cairn, agent, other } = await twoBanks();
  let isCopying = true;
  const copying = snapshotEmbedded(cairn.database.session!, cairn.settings.dataDir).finally(() => {
    isCopying = false;
  });
  let recalls = 0;
  for (; isCopying; recalls++) await agent.recall({ banks: [other], query: "tea" });
  expect(recalls).toBeGreaterThan(1);

  const copy = await openDatabase({ dataDir: await copying });
  onTestFinished(() => copy.close().then(() => removeSnapshots(cairn.settings.dataDir)));
  const { rows } = await copy.pool.query("select value from memories where bank_id = $1", [other]);
  expect(rows).toEqual([{ value: "green tea" }]);
});

describe.runIf(onPostgres)("writers that wait for a bank", () => {
  test("do not follow it to the name that it got meanwhile", async () => {
    const { cairn, owner, account } = await twoBanks();
    const { bank_id: bank } = await owner.putMemory({ bank: "user-ada", key: "city", value: "Oslo" });
    const actor = { type: "account", account } as const;
    let found: Promise<unknown> | undefined;
    await asJob(cairn, "rename", bank, async (renaming) => {
      await changeBank(renaming, { name: "user-bob" });
      renaming.record();
      found = withContext(cairn, { actor, surface: "rest", operation: "write" }, "atomic", async (ctx) => {
        await stopGivingWay(ctx);
        return findBank(ctx, "user-ada", { access: "writer" });
      });
      const waits =
        "select from pg_stat_activity where datname = current_database() and state = 'active' and query like '%as has_waited%' and pid <> pg_backend_pid() and wait_event is not null";
      await expect
        .poll(async () => (await cairn.database.pool.query(waits)).rowCount, { timeout: 20_000 })
        .toBe(1);
    });
    expect(await found).toBeNull();
  });

  test("leave the connections to other banks, and all succeed in the end", async () => {
    const cairn = await openTestCairn({ env: { CAIRN_POOL_SIZE: "3" } });
    onTestFinished(cairn.close);
    const { account, owner, agent, other } = await twoBanks({ cairn });
    const { bank_id: bank } = await owner.putMemory({ bank: "user-ada", key: "city", value: "Oslo" });
    const { load } = transferClient(cairn, { type: "account", id: account.id }, bank);
    const held = await hold(cairn, bank);
    const waiting = Promise.all(
      Array.from({ length: 5 }, (_, n) => [
        agent.putMemory({ bank, key: `put-${n}`, value: "tea" }, { idempotencyKey: `once-${n}` }),
        agent.putMemory({ bank, key: `put-${n}`, value: "tea" }, { idempotencyKey: `once-${n}` }),
        agent.putSession({ user: "ada", session: `s${n}` }),
        agent.remember({ banks: [other, bank], run_id: `run-${n}`, content: `tea ${n}` }),
        load(JSON.stringify({ key: `import-${n}`, value: "tea" })),
        asJob(cairn, "test", bank, (ctx) => writeMemories(ctx, [{ key: `job-${n}`, value: "tea" }])),
      ]).flat(),
    );
    await sleep(300);
    await agent.putMemory({ bank: other, key: "more", value: "mint tea" });
    expect((await agent.recall({ banks: [other], query: "tea" })).results).toHaveLength(2);
    await held.commit();
    await waiting;
    expect(await countIn(owner, bank)).toBe(22);
  });

  test("are refused after a minute, with nothing written", async () => {
    const clock = manualClock();
    const cairn = await openTestCairn({ clock });
    onTestFinished(cairn.close);
    const { owner, bank } = await twoBanks({ cairn });
    const held = await hold(cairn, bank);
    const ticking = setInterval(() => clock.advance(20_000), 100);
    const outcomes = await Promise.allSettled(
      ["a", "b"].map((key) => owner.putMemory({ bank, key, value: "tea" })),
    ).finally(() => clearInterval(ticking));
    await held.rollBack();
    const refusal = { reason: { status: 503, details: { retry_after: 5 } } };
    expect(outcomes).toMatchObject([refusal, refusal]);
    expect(await countIn(owner, bank)).toBe(1);
  });
});
