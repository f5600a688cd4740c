import { chromium, expect as expectPage } from "@playwright/test";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { createClient } from "@/lib/sdk";
import { pgBouncerPath, startPgBouncer, startProxy } from "@/lib/testing/cluster";
import { queryOnce } from "@/lib/testing/databases";
import { chromiumPath } from "@/lib/testing/programs";
import { type ServerProcess, startServerProcess, TEST_ADMIN } from "@/lib/testing/server-process";
import { createTestStorage } from "@/lib/testing/storage";
import { openStream, sessionCookie } from "@/lib/testing/updates";

const RATE_LIMIT = 150;

describe.skipIf(!process.env.TEST_DATABASE_URL || !pgBouncerPath)(
  "two processes behind a proxy, through PgBouncer",
  () => {
    const cleanUps: (() => unknown)[] = [];
    let servers: ServerProcess[];
    let url: string;
    let databaseUrl: string;

    const admin = () => createClient({ url, apiKey: TEST_ADMIN.key });
    const newKey = () => admin().createKey({ name: "agent", permissions: ["memory:write"] });
    const statusAt = async (base: string, key: string) =>
      (await fetch(`${base}/api/v1/banks`, { headers: { authorization: `Bearer ${key}` } })).status;

    beforeAll(async () => {
      const storage = await createTestStorage();
      cleanUps.push(storage.remove);
      databaseUrl = storage.env.DATABASE_URL;
      const bouncer = await startPgBouncer(databaseUrl);
      cleanUps.push(bouncer.close);
      const env = { ...storage.env, DATABASE_URL: bouncer.url, CAIRN_KEY_RATE_LIMIT: String(RATE_LIMIT) };
      // Both find the database empty, so both try to migrate it and create the admin.
      servers = await Promise.all([startServerProcess(env), startServerProcess(env)]);
      cleanUps.push(...servers.map((server) => server.stop));
      const proxy = await startProxy(servers.map((server) => server.url));
      cleanUps.push(proxy.close);
      url = proxy.url;
      await admin().createBank({ name: "shared" });
    });

    afterAll(async () => {
      for (const cleanUp of cleanUps.reverse()) await cleanUp();
    });

    test("starting together makes one admin", async () => {
      expect((await admin().getStatus()).totals.accounts).toBe(1);
    });

    test("edits through both leave every version", async () => {
      const agent = createClient({ url, apiKey: (await newKey()).key });
      const edits = await Promise.all(
        Array.from({ length: 50 }, (_, value) => agent.putMemory({ bank: "shared", key: "raced", value })),
      );
      const current = await agent.getMemory({ bank: "shared", id: edits[0]!.id });
      const { versions } = await agent.listVersions({ bank: "shared", id: current.id, limit: 100 });
      expect(new Set([current, ...versions].map(({ value }) => value)).size).toBe(50);
    });

    test("a revoked key stops working on both at once", async () => {
      const { id, key } = await newKey();
      const statuses = () => Promise.all(servers.map((server) => statusAt(server.url, key)));
      expect(await statuses()).toEqual([200, 200]);
      await admin().revokeKey({ id });
      expect(await statuses()).toEqual([401, 401]);
    });

    test("they share one rate limit", async () => {
      const { key } = await newKey();
      const statuses = await Promise.all(Array.from({ length: RATE_LIMIT + 20 }, () => statusAt(url, key)));
      expect(statuses.filter((status) => status === 200)).toHaveLength(RATE_LIMIT);
      expect(statuses.filter((status) => status === 429)).toHaveLength(20);
    });

    test("a periodic job runs once, though both schedule it", async () => {
      const runs = () =>
        queryOnce(
          databaseUrl,
          "select count(*)::int as runs, max(retry_count) as retries from pgboss.job where state = 'completed' group by singleton_key, singleton_on",
        );
      await expect.poll(runs, { timeout: 60_000 }).not.toEqual([]);
      for (const job of await runs()) expect(job).toEqual({ runs: 1, retries: 0 });
    });

    test("each one's stream tells of writes through the other, and can be taken up on the other", async () => {
      const [{ secret, account }] = await queryOnce(
        databaseUrl,
        "select value as secret, accounts.id as account from instance_secrets, accounts where instance_secrets.name = 'session'",
      );
      const cookie = await sessionCookie(secret, account);
      for (const [here, there] of [servers, servers.toReversed()]) {
        const { id: bank } = await admin().createBank({ name: `watched-${here!.pid}` });
        const stream = await openStream(here!.url, cookie);
        await createClient(there!).putMemory({ bank, key: "k", value: 1 });
        await stream.hears({ kind: "memories", bank });
        const resumed = await openStream(there!.url, cookie, { after: String(stream.updates[0]!.turn) });
        expect(resumed.updates[0]!.changes).toContainEqual({ kind: "memories", bank });
      }
    });

    test("one sign-in holds on both, and an open list shows what either is told", async () => {
      const browser = await chromium.launch({ executablePath: chromiumPath() });
      onTestFinished(() => browser.close());
      const page = await browser.newPage({ baseURL: url });
      await page.goto("/sign-in");
      await page.getByLabel("Email").fill(TEST_ADMIN.email);
      await page.getByLabel("Password", { exact: true }).fill(TEST_ADMIN.password);
      await page.keyboard.press("Enter");
      await page.waitForURL(({ pathname }) => pathname !== "/sign-in");
      await page.goto(`/banks/${(await admin().getBank({ bank: "shared" })).id}`);

      for (const [n, server] of servers.entries()) {
        await createClient(server).putMemory({
          bank: "shared",
          key: `told-${n}`,
          value: `Written through process ${n}`,
        });
        await expectPage(page.getByText(`Written through process ${n}`)).toBeVisible({ timeout: 45_000 });
      }
    });
  },
);
