import { openCairn } from "@/lib/core/assemble/open";
import { bootstrapAccounts } from "@/lib/core/features/accounts/bootstrap";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { Settings } from "@/lib/core/kernel/settings/settings";
import { createApplication } from "@/lib/server/application";
import { startDashboard } from "@/lib/server/dashboard";
import { listen } from "@/lib/server/listener";
import { publishLocalAccess } from "@/lib/server/local/access";
import { endStreams } from "@/lib/web/dashboard/stream";

export interface RunningServer {
  url: string;
  log: Cairn["log"];
  /** The one-time link that creates the first admin, while there is none. */
  setupPath: string | null;
  /** Lets requests and jobs finish, then closes the database. */
  stop(): Promise<void>;
}

export async function startServer(settings: Settings, { dev = false } = {}): Promise<RunningServer> {
  const listener = await listen(settings);
  let cairn: Cairn | undefined;

  async function stop(graceMs: number): Promise<void> {
    if (cairn) endStreams(cairn);
    await listener.drain(graceMs);
    await cairn?.close();
  }

  try {
    cairn = await openCairn({ settings });
    const { setupPath } = await bootstrapAccounts(cairn);
    const dashboard = await startDashboard(listener.server, settings.limits, dev);
    const localToken = await publishLocalAccess(cairn, listener.url);
    listener.serve(await createApplication(cairn, { dashboard, dev, localToken }));
    return {
      url: listener.url,
      log: cairn.log,
      setupPath,
      stop: () => stop(settings.shutdownSeconds * 1000),
    };
  } catch (error) {
    await stop(0);
    throw error;
  }
}
