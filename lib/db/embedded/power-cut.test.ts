import { cp } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { skipSyncing } from "@/lib/db/embedded/snapshot";
import { openDatabase } from "@/lib/db/open";
import { canCutPower, createSimulatedDisk } from "@/lib/testing/power-cut";
import { tempFolder } from "@/lib/testing/storage";

async function openOn(disk, dataDir) {
  // The engine's thread takes its environment as it starts.
  for (const [name, value] of Object.entries<string>(disk.env())) vi.stubEnv(name, value);
  const database = await openDatabase({ dataDir }).finally(vi.unstubAllEnvs);
  onTestFinished(database.close);
  return database;
}

async function notesAfterCut(disk, path) {
  const survivors = join(await tempFolder(), "survivors");
  disk.copySurvivors(survivors);
  await skipSyncing(join(survivors, path));
  const { pool, close } = await openDatabase({ dataDir: join(survivors, path) });
  const { rows } = await pool.query("select text from notes order by text").finally(close);
  return rows.map((row) => row.text);
}

// The run on Postgres would only repeat this.
test.runIf(canCutPower && !process.env.TEST_DATABASE_URL)(
  "a power cut loses no commit: after the first creation, a checkpoint or a recovery",
  async () => {
    const disk = await createSimulatedDisk();
    const { pool } = await openOn(disk, join(disk.root, "new", "data"));
    await pool.query("create table notes (text text primary key)");
    await pool.query("insert into notes values ('checkpointed')");
    await pool.query("checkpoint");
    await pool.query("select pg_switch_wal()");
    await pool.query("insert into notes values ('committed')");
    expect(await notesAfterCut(disk, "new/data")).toEqual(["checkpointed", "committed"]);

    // What a killed process leaves: files that the next one can read, though none is known to be on disk.
    const other = await createSimulatedDisk();
    await cp(join(disk.root, "new/data/database"), join(other.root, "database"), { recursive: true });
    await openOn(other, other.root);
    expect(await notesAfterCut(other, ".")).toEqual(["checkpointed", "committed"]);
  },
);
