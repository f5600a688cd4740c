import { execFileSync } from "node:child_process";
import { chmodSync, chownSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { openDatabase } from "@/lib/db/open";
import { statementsToReach } from "@/lib/db/rights";
import { openTestCairn } from "@/lib/testing/database";
import { queryOnce } from "@/lib/testing/databases";
import { startPostgres, unprivileged } from "@/lib/testing/postgres";

describe.runIf(process.env.TEST_DATABASE_URL)("a Postgres that is set up as managed ones are", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres(["fsync=off"]);
  });
  afterAll(() => server.remove());

  async function isEncrypted(query: string) {
    const { pool, close } = await openDatabase({ url: `${server.url}?${query}` });
    const { rows } = await pool.query("select ssl from pg_stat_ssl where pid = pg_backend_pid()");
    await close();
    return rows[0].ssl;
  }

  test("each sslmode does what it does in psql", async () => {
    expect(await isEncrypted("sslmode=prefer")).toBe(false);
    await expect(isEncrypted("sslmode=require")).rejects.toThrow(/does not support SSL/);
    await expect(isEncrypted("sslmode=yes")).rejects.toThrow(/expected sslmode/);

    const [key, certificate] = ["server.key", "server.crt"].map((name) => join(server.folder, name));
    const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=private";
    execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], {
      stdio: "ignore",
    });
    chmodSync(key, 0o600);
    const user = unprivileged();
    if (user) chownSync(key, user.uid, user.gid);
    await queryOnce(server.url, "alter system set ssl = on");
    await server.stop();
    await server.start();

    for (const query of ["sslmode=require", "sslmode=prefer", `sslmode=verify-ca&sslrootcert=${certificate}`])
      expect(await isEncrypted(query), query).toBe(true);
    expect(await isEncrypted("sslmode=disable")).toBe(false);
    for (const query of [
      "verify-full",
      "verify-ca",
      "require&sslrootcert=system",
      `verify-full&sslrootcert=${certificate}`,
    ])
      await expect(isEncrypted(`sslmode=${query}`), query).rejects.toThrow(/certificate.*sslrootcert/);
  });

  test("one line says what to grant, and then extensions in another schema work", async () => {
    await queryOnce(server.url, "create role app login");
    await queryOnce(
      server.url,
      "create schema extensions; create extension pg_trgm schema extensions; create extension btree_gin schema extensions",
    );
    const open = () => openTestCairn({ env: { DATABASE_URL: server.url.replace("postgres@", "app@") } });
    for (const expected of [/SCHEMA public TO app; GRANT CREATE ON DATABASE/, /USAGE ON SCHEMA extensions/]) {
      const { message } = await open().catch((error) => error);
      expect(message).toMatch(expected);
      await queryOnce(server.url, message.split("run: ")[1]);
    }
    const cairn = await open();
    onTestFinished(cairn.close);

    await queryOnce(server.url, (await statementsToReach(cairn.database.pool, "pg_trgm"))!);
    expect(await queryOnce(cairn.settings.databaseUrl!, "select similarity('a', 'a')")).toEqual([
      { similarity: 1 },
    ]);
  });
});
