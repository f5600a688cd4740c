import { type Database, openDatabase } from "@/lib/db/open";
import type { Settings } from "./settings";

export function openConfiguredDatabase({ databaseUrl, poolSize, dataDir }: Settings): Promise<Database> {
  return openDatabase(databaseUrl ? { url: databaseUrl, poolSize } : { dataDir });
}
