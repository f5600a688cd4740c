import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { print } from "@/lib/cli/output";

interface ServeOptions {
  port?: string;
  host?: string;
  dataDir?: string;
  dev?: boolean;
}

export function registerServe(program: Command): void {
  program
    .command("serve")
    .description("run the API and the dashboard")
    .option("--port <port>", "in place of PORT (default 3000)")
    .option("--host <address>", "in place of CAIRN_HOST (default 127.0.0.1)")
    .option("--data-dir <folder>", "in place of CAIRN_DATA_DIR")
    .option("--dev", "compile pages as they change (in a clone)")
    .action(serve);
}

async function serve(options: ServeOptions, command: Command): Promise<void> {
  // On a large machine, V8 otherwise lets garbage reach four times the live heap.
  setFlagsFromString("--heap-growing-percent=50");
  const { readSettings } = await import("@/lib/core/kernel/settings/settings");
  const settings = readSettings(
    {
      ...process.env,
      PORT: options.port ?? process.env.PORT,
      CAIRN_HOST: options.host ?? process.env.CAIRN_HOST,
      CAIRN_DATA_DIR: options.dataDir ?? process.env.CAIRN_DATA_DIR,
    },
    { embeddings: "local" },
  );
  const { startServer } = await import("@/lib/server/start");
  const server = await startServer(settings, { dev: options.dev });
  // One request's stray error must not end the others. Next does the same, but only once a page has been visited.
  process.on("uncaughtException", (err) => server.log.error({ err }, "unexpected failure"));
  stopOnSignal(server.stop, settings.shutdownSeconds);

  const setupUrl = server.setupPath && server.url + server.setupPath;
  print(command, { url: server.url, setup_url: setupUrl }, () =>
    [
      `Cairn is running at ${server.url}`,
      settings.databaseUrl
        ? "Data is in the Postgres database at DATABASE_URL"
        : `Data is in ${settings.dataDir}`,
      ...(setupUrl ? ["", "Create the first admin with this one-time link:", setupUrl] : []),
    ].join("\n"),
  );
}

function stopOnSignal(stop: () => Promise<void>, graceSeconds: number): void {
  let stopping = false;
  // Under npm, one Ctrl-C arrives twice, so a repeat must not cut the drain short.
  async function onSignal(): Promise<void> {
    if (stopping) return;
    stopping = true;
    // Requests get the grace period, then jobs get as long again. Whatever is cut off is rolled back.
    setTimeout(() => process.exit(1), 2 * graceSeconds * 1000).unref();
    await stop();
    process.exit(0);
  }
  process.on("SIGTERM", onSignal).on("SIGINT", onSignal);
}
