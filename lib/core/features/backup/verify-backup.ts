import { knownMigrations } from "@/lib/db/migrate";
import { type BackupSummary, FORMAT, readBackupFile } from "./file";

/** Reads a backup to its end without touching a database. Throws if it is damaged or too new. */
export async function verifyBackup(path: string): Promise<BackupSummary> {
  const summary: BackupSummary = { created_at: "", cairn_version: "", schema_version: 0, tables: {} };
  let table = "";
  for await (const entry of readBackupFile(path)) {
    if (Array.isArray(entry)) summary.tables[table] = (summary.tables[table] ?? 0) + 1;
    else if ("table" in entry) {
      table = entry.table;
      summary.tables[table] = 0;
    } else {
      const { format_version, schema_version, cairn_version, created_at } = entry;
      if (format_version > FORMAT.format_version || schema_version > knownMigrations().length) {
        throw new Error(
          `${path} was written by a newer Cairn (${cairn_version}). Upgrade Cairn to restore it. Nothing was changed.`,
        );
      }
      Object.assign(summary, { schema_version, cairn_version, created_at });
    }
  }
  return summary;
}
