import type { Command } from "commander";
import { print } from "@/lib/cli/output";

export function registerShard(program: Command): void {
  program
    .command("shard")
    .description("spread the database over a Citus cluster by bank, with the servers stopped")
    .addHelpText(
      "after",
      "\nDATABASE_URL must name the coordinator. It takes no API key, and is safe to repeat.",
    )
    .action(shard);
}

async function shard(_options: object, command: Command): Promise<void> {
  const { readSettings } = await import("@/lib/core/kernel/settings/settings");
  const { databaseUrl: url } = readSettings(process.env);
  if (!url)
    throw new Error("The embedded engine cannot be sharded. Set DATABASE_URL to a Citus coordinator.");
  const { openDatabase } = await import("@/lib/db/open");
  const { shardDatabase } = await import("@/lib/core/features/sharding/shard-database");
  const database = await openDatabase({ url });
  print(
    command,
    await shardDatabase(database).finally(database.close),
    ({ changed, shards, workers }) =>
      `The database ${changed ? "now" : "already"} has ${shards} shards on ${workers} ${workers === 1 ? "worker" : "workers"}.`,
  );
}
