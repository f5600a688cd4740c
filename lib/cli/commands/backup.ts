import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import type { Command } from "commander";
import { print } from "@/lib/cli/output";
import { startProgress } from "@/lib/cli/progress";
import type { BackupSummary } from "@/lib/core/features/backup/file";
import type { Settings } from "@/lib/core/kernel/settings/settings";
import type { Database } from "@/lib/db/open";

const WHERE =
  "\nRun it on the server's machine, with the server's DATABASE_URL or CAIRN_DATA_DIR. It takes no API key.";

export function registerBackup(program: Command): void {
  program
    .command("backup")
    .description("copy the whole instance to a file, whether or not it is running")
    .argument("[file]", "where to write it (default cairn-<time>.backup)")
    .option("--data-dir <folder>", "in place of CAIRN_DATA_DIR")
    .option("--force", "overwrite the file if it exists")
    .addHelpText("after", WHERE)
    .action(backup);
  program
    .command("restore")
    .description("load a backup into the embedded engine or Postgres, with the server stopped")
    .argument("<file>", "a file that `cairn backup` wrote")
    .option("--data-dir <folder>", "in place of CAIRN_DATA_DIR")
    .option("--replace", "discard what the database holds")
    .option("--dry-run", "only check that the file is whole")
    .addHelpText("after", WHERE)
    .action(restore);
}

async function settingsFor(dataDir: string | undefined): Promise<Settings> {
  const { readSettings } = await import("@/lib/core/kernel/settings/settings");
  return readSettings({ ...process.env, CAIRN_DATA_DIR: dataDir ?? process.env.CAIRN_DATA_DIR });
}

async function backup(
  named: string | undefined,
  options: { dataDir?: string; force?: boolean },
  command: Command,
): Promise<void> {
  const file = named ?? `cairn-${new Date().toISOString().replace(/:|\.\d+/g, "")}.backup`;
  if (!options.force && existsSync(file))
    throw new Error(`${file} exists. Name another file, or add --force.`);
  if (!existsSync(dirname(file))) throw new Error(`There is no folder ${dirname(file)}. Create it first.`);
  const { createBackup } = await import("@/lib/core/features/backup/create-backup");
  const database = await openSource(await settingsFor(options.dataDir));
  const progress = startProgress("Rows copied:");
  try {
    const summary = await createBackup(database, file, progress.update).finally(progress.stop);
    print(command, { file, ...summary }, () => `Backed up ${contents(summary)} to ${file}`);
  } finally {
    await database.close();
  }
}

/** The database itself or, while a server holds an embedded one, a snapshot that goes on close. */
async function openSource({ databaseUrl, dataDir }: Settings): Promise<Database> {
  const { openDatabase } = await import("@/lib/db/open");
  if (databaseUrl) return openDatabase({ url: databaseUrl });
  const { databaseFolder } = await import("@/lib/db/embedded/open");
  if (!existsSync(databaseFolder(dataDir))) {
    throw new Error(
      `There is no database in ${dataDir}. Set CAIRN_DATA_DIR or DATABASE_URL as the server has it.`,
    );
  }
  return openDatabase({ dataDir }).catch(async (failure) => {
    const { askLocalServer } = await import("@/lib/server/local/ask");
    const { folder } = await askLocalServer(failure, dataDir, "snapshot");
    const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
    const snapshot = await openDatabase({ dataDir: folder }).catch((error) =>
      remove().then(() => Promise.reject(error)),
    );
    return { ...snapshot, close: () => snapshot.close().finally(remove) };
  });
}

async function restore(
  file: string,
  options: { dataDir?: string; replace?: boolean; dryRun?: boolean },
  command: Command,
): Promise<void> {
  if (options.dryRun) {
    const { verifyBackup } = await import("@/lib/core/features/backup/verify-backup");
    return print(
      command,
      await verifyBackup(file),
      (summary) => `${file} is whole: ${contents(summary)}, from ${summary.created_at}`,
    );
  }
  const { restoreBackup } = await import("@/lib/core/features/backup/restore-backup");
  const settings = await settingsFor(options.dataDir);
  const progress = startProgress("Restoring");
  const summary = await restoreBackup(settings, file, {
    replace: options.replace,
    onRows: progress.update,
  }).finally(progress.stop);
  const place = settings.databaseUrl ? "the database at DATABASE_URL" : settings.dataDir;
  print(command, summary, () => `Restored ${contents(summary)} from ${summary.created_at} into ${place}`);
}

function contents({ tables: { memories = 0, banks = 0 } }: BackupSummary): string {
  return `${memories.toLocaleString("en")} ${memories === 1 ? "memory" : "memories"} in ${banks.toLocaleString("en")} ${banks === 1 ? "bank" : "banks"}`;
}
