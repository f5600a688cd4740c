import type { WholeClient } from "@/lib/contract";
import { openCairn } from "@/lib/core/assemble/open";
import { clientFor } from "@/lib/core/assemble/perform";
import { localOwnerId } from "@/lib/core/features/accounts/local-owner";
import type { Credential } from "@/lib/core/kernel/access/caller";
import { readSettings } from "@/lib/core/kernel/settings/settings";

export * from "@/lib/sdk";

export interface OpenMemoryOptions {
  /** Use the embedded engine in this folder. One process at a time can. */
  dataDir?: string;
  /** Use this Postgres, which a server and other programs can share. */
  databaseUrl?: string;
  /** Act within this key's limits. */
  apiKey?: string;
  /** Or act as this account. Default: the first admin, who is created in an empty database. */
  email?: string;
  /** Further settings, by the names of their variables. They are laid over `process.env`. */
  env?: Record<string, string | undefined>;
}

export type LocalClient = WholeClient & { close(): Promise<void> };

/** Cairn inside this process, with no server. It has the same methods as `createClient`. */
export async function openMemory(options: OpenMemoryOptions = {}): Promise<LocalClient> {
  const { dataDir, databaseUrl, apiKey, email } = options;
  const settings = readSettings({
    CAIRN_LOG_LEVEL: "warn",
    ...process.env,
    // These two are the host program's own, and its database is no place for our tables unless it says so.
    PORT: undefined,
    DATABASE_URL: undefined,
    ...options.env,
    ...(dataDir ? { CAIRN_DATA_DIR: dataDir, DATABASE_URL: undefined } : {}),
    ...(databaseUrl ? { DATABASE_URL: databaseUrl } : {}),
  });
  const cairn = await openCairn({ settings });
  try {
    const credential: Credential = apiKey
      ? { type: "key", token: apiKey }
      : { type: "account", id: await localOwnerId(cairn, email) };
    return { ...clientFor(cairn, { credential, surface: "library" }), close: () => cairn.close() };
  } catch (error) {
    await cairn.close();
    throw error;
  }
}
