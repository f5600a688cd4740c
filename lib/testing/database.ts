import { openCairn } from "@/lib/core/assemble/open";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { readSettings } from "@/lib/core/kernel/settings/settings";
import { openVectorTable } from "@/lib/core/recall/vectors/vector-table";
import { createTestStorage, type TestStorage } from "@/lib/testing/storage";
import { watchStatements } from "./bank-naming";
import { citusNodes } from "./databases";

export interface TestCairnOptions {
  env?: Record<string, string | undefined>;
  clock?: () => Date;
  /** Run background jobs. Off by default, so that a test decides when they run. */
  jobs?: boolean;
  /** Read the settings as the server does, for which a local model is the default. */
  asServer?: boolean;
}

const opened = new WeakMap<
  Cairn,
  { storage: TestStorage; options: TestCairnOptions; stop(): Promise<void> }
>();

/** A Cairn on a new, empty database, which is removed on close. */
export async function openTestCairn(options: TestCairnOptions = {}): Promise<Cairn> {
  return openOn(await createTestStorage(), options);
}

/** Stops `cairn` and starts another on the same database, like a restart. Close only the new one. */
export async function reopenTestCairn(cairn: Cairn, changes: TestCairnOptions = {}): Promise<Cairn> {
  const { storage, options, stop } = opened.get(cairn)!;
  await stop();
  cairn.close = stop;
  return openOn(storage, { ...options, ...changes, env: { ...options.env, ...changes.env } });
}

async function openOn(storage: TestStorage, options: TestCairnOptions) {
  const settings = readSettings(
    { CAIRN_LOG_LEVEL: "error", ...storage.env, ...options.env },
    { embeddings: options.asServer ? "local" : "off" },
  );
  const cairn = await openCairn({ settings, clock: options.clock, jobs: options.jobs ?? false });
  if (storage.env.DATABASE_URL && (await citusNodes()).length === 0) watchStatements(cairn.database.pool);
  const stop = cairn.close;
  opened.set(cairn, { storage, options, stop });
  cairn.close = () => stop().then(storage.remove);
  return cairn;
}

let empty: Promise<Cairn> | undefined;

/** A database with every table and no rows, for explaining statements. */
export async function emptyDatabase() {
  empty ??= openTestCairn().then(async (cairn) => {
    const models = { ...cairn.settings.models, embeddings: {} as never };
    await openVectorTable({ ...cairn, settings: { ...cairn.settings, models } });
    return cairn;
  });
  return (await empty).database.pool;
}
