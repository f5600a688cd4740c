// Runs PGlite on its own thread, where a long query cannot stall the server. Built to dist/database-worker.js.
import { existsSync, rmSync } from "node:fs";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { btree_gin } from "@electric-sql/pglite/contrib/btree_gin";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import { vector } from "@electric-sql/pglite-pgvector";
import { renameDurably, syncParents } from "@/lib/db/embedded/sync-files";
import { SYNCING_START_PARAMS, SyncingFS } from "@/lib/db/embedded/syncing-fs";

export type WorkerRequest = { connect: MessagePort } | "close";

// The engine fills its buffers' memory at the start and never gives it back. The system's file cache holds the rest.
const SERVER_SETTINGS = [
  "shared_buffers=16MB",
  "timezone=UTC",
  "random_page_cost=1.1",
  "work_mem=16MB",
  "max_wal_size=256MB",
];

function start(dataDir: string): Promise<PGlite> {
  return PGlite.create({
    fs: new SyncingFS(dataDir),
    extensions: { btree_gin, pg_trgm, vector },
    startParams: [...SYNCING_START_PARAMS, ...SERVER_SETTINGS.flatMap((setting) => ["-c", setting])],
  });
}

/** Creates the database aside, so that a kill or power cut during the first start leaves no half-made one in its place. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await start(draft)).close();
  renameDurably(draft, folder);
}

const folder: string = workerData.folder;
if (!existsSync(folder)) await create(folder);
syncParents(folder);
const postgres = await start(folder);

let current: MessagePort | undefined;
let greeting: Uint8Array | undefined;

// Where a real Postgres would end its process, as when it cannot write its log, PGlite swallows the exception and
// carries on in a broken state. End the thread instead: the next one recovers from what is on disk.
const ORDINARY_ERROR = 100;
const runOnce = postgres.Module._PostgresMainLoopOnce;
postgres.Module._PostgresMainLoopOnce = () => {
  try {
    runOnce();
  } catch (thrown) {
    if ((thrown as { status?: number }).status !== ORDINARY_ERROR) process.exit(1);
    throw thrown;
  }
};

async function execute(request: Uint8Array): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  await postgres.execProtocolRawStream(request, {
    syncToFs: false,
    onRawData: (data) => chunks.push(Buffer.from(data)),
  });
  return new Uint8Array(Buffer.concat(chunks));
}

/** There is one session. A new connection takes it over, cleared of what the last one left. */
async function accept(port: MessagePort): Promise<void> {
  current?.close();
  current = port;
  if (postgres.isInTransaction() || greeting) await postgres.exec("rollback");
  await postgres.exec("discard all");
  port.once("message", (startup: Uint8Array) => {
    greeting ??= postgres.execProtocolRawSync(startup).slice();
    port.postMessage(greeting);
    port.on("message", async (request: Uint8Array) => {
      if (port === current) port.postMessage(await execute(request));
    });
  });
}

parentPort?.on("message", async (request: WorkerRequest) => {
  if (request !== "close") return accept(request.connect);
  await postgres.close();
  process.exit(0);
});
parentPort?.postMessage("ready");
