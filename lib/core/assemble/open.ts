import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { startJobs } from "@/lib/core/kernel/jobs/queue";
import { createLog } from "@/lib/core/kernel/log";
import { stopAnnouncing } from "@/lib/core/kernel/notices/announce";
import { openConfiguredDatabase } from "@/lib/core/kernel/settings/open-database";
import type { Settings } from "@/lib/core/kernel/settings/settings";
import { resumePairing } from "@/lib/core/recall/pairs/find-pairs";
import { startRebuilds } from "@/lib/core/recall/text-index/rebuild";
import { startModels } from "@/lib/core/recall/vectors/start";
import { migrate } from "@/lib/db/migrate";
import { inTurn } from "@/lib/db/start-lock";
import { FOLLOWERS } from "./followers";
import { JOBS } from "./jobs";

export interface OpenOptions {
  settings: Settings;
  clock?: () => Date;
  /** Whether to run background jobs here. They are queued either way. */
  jobs?: boolean;
}

/** Opens the database, brings its schema up to date and starts the job queue. */
export async function openCairn({
  settings,
  clock = () => new Date(),
  jobs = settings.runJobs,
}: OpenOptions): Promise<Cairn> {
  const database = await openConfiguredDatabase(settings);
  const log = createLog(settings.logLevel);
  const closers: (() => unknown)[] = [];
  let closing: Promise<void> | undefined;

  async function close(): Promise<void> {
    // Last opened, first closed: what started later may rely on what started earlier.
    for (let closer = closers.pop(); closer; closer = closers.pop()) {
      try {
        await closer();
      } catch (err) {
        log.error({ err }, "a part failed to close");
      }
    }
    await database.close();
  }

  const cairn: Cairn = {
    settings,
    database,
    clock,
    log,
    followers: FOLLOWERS,
    resources: new Map(),
    onClose: (closer) => void closers.push(closer),
    close: () => (closing ??= close()),
  };
  cairn.onClose(() => stopAnnouncing(cairn));
  try {
    await migrate(database);
    // The job queue and the vector index make their own tables.
    await inTurn(database, async () => {
      await startJobs(cairn, JOBS, { work: jobs });
      await startModels(cairn);
      await resumePairing(cairn);
    });
    await startRebuilds(cairn);
  } catch (error) {
    await cairn.close();
    throw error;
  }
  return cairn;
}
