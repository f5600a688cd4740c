import { createHash, randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { skipSyncing } from "@/lib/db/embedded/snapshot";
import { openDatabase } from "@/lib/db/open";
import { packagePath } from "@/lib/package";
import { createDatabase, dropDatabase, queryOnce } from "./databases";

/** A place for an empty database, as the settings that point at it. */
export interface TestStorage {
  env: { CAIRN_DATA_DIR: string; DATABASE_URL: string };
  remove(): Promise<void>;
}

/** A folder that goes when the run ends. */
export function tempFolder() {
  return mkdtemp(join(process.env.CAIRN_TEST_FOLDER ?? tmpdir(), "cairn-"));
}

/** On the given Postgres server (by default TEST_DATABASE_URL's), or embedded if there is none. */
export async function createTestStorage(
  serverUrl = process.env.TEST_DATABASE_URL,
  options: { shard?: boolean } = {},
): Promise<TestStorage> {
  const folder = await tempFolder();
  const removeFolder = () => rm(folder, { recursive: true, force: true });
  if (!serverUrl) {
    await cp(await embeddedTemplate(), folder, { recursive: true });
    // Vitest opens many databases, and has its own test of syncing. Benchmarks and browser tests do sync.
    if (process.env.VITEST) await skipSyncing(folder);
    return { env: { CAIRN_DATA_DIR: folder, DATABASE_URL: "" }, remove: removeFolder };
  }
  const name = `${process.env.CAIRN_TEST_PREFIX ?? "cairn_test_"}${randomBytes(4).toString("hex")}`;
  const url = await createDatabase(serverUrl, name, options);
  return {
    env: { CAIRN_DATA_DIR: folder, DATABASE_URL: url },
    async remove() {
      await removeFolder();
      await dropDatabase(serverUrl, name);
    },
  };
}

export async function dropTestDatabases(prefix: string) {
  const serverUrl = process.env.TEST_DATABASE_URL;
  if (!serverUrl) return;
  const left = await queryOnce(serverUrl, "select datname from pg_database where starts_with(datname, $1)", [
    prefix,
  ]);
  for (const { datname } of left) await dropDatabase(serverUrl, datname);
}

/** Creating an embedded database takes seconds and copying one does not, so an empty one is kept. */
async function embeddedTemplate() {
  const cache = packagePath("node_modules", ".cache", "cairn");
  const engine = await readFile(packagePath("node_modules", "@electric-sql", "pglite", "package.json"));
  const template = join(cache, `empty-${createHash("sha256").update(engine).digest("hex").slice(0, 12)}`);
  if (existsSync(template)) return template;
  await mkdir(cache, { recursive: true });
  const draft = await mkdtemp(`${template}-`);
  await (await openDatabase({ dataDir: draft })).close();
  // Another worker may have finished first.
  await rename(draft, template).catch(() => rm(draft, { recursive: true }));
  return template;
}
