import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { OPEN_JOBS } from "@/lib/core/kernel/jobs/table";
import { render } from "@/lib/db/prepared";
import { createClient } from "@/lib/sdk";
import { queryOnce } from "@/lib/testing/databases";
import { startPostgres } from "@/lib/testing/postgres";
import { type ServerProcess, startServerProcess } from "@/lib/testing/server-process";
import { createTestStorage } from "@/lib/testing/storage";

export interface BenchServer extends ServerProcess {
  api: ReturnType<typeof createClient>;
  databaseUrl: string;
  /** Ends a bulk load: waits for its jobs, bar the search for conflicts, then vacuums, analyzes and checkpoints. */
  settle(): Promise<void>;
}

/** Gives `work` a real Postgres: the one at BENCH_DATABASE_URL, or one started for it. */
export async function withPostgres<T>(work: (url: string) => Promise<T>): Promise<T> {
  if (process.env.BENCH_DATABASE_URL) return work(process.env.BENCH_DATABASE_URL);
  const postgres = await startPostgres(["shared_buffers=2GB", "max_wal_size=4GB"]);
  try {
    return await work(postgres.url);
  } finally {
    await postgres.remove();
  }
}

/** Resolves once no bank has a job. `meanwhile` is SQL that runs before each look. */
export async function allJobsDone(databaseUrl: string, meanwhile = ""): Promise<void> {
  const { text } = render(sql`select from ${OPEN_JOBS} where bank_id is not null and state <> 'failed'`);
  do {
    await queryOnce(databaseUrl, meanwhile);
    await sleep(500);
  } while ((await queryOnce(databaseUrl, text)).length > 0);
}

/** Gives `work` the built server on a new database of a real Postgres, and removes both afterwards. */
export function withServer<T>(
  work: (server: BenchServer) => Promise<T>,
  env: Record<string, string> = {},
): Promise<T> {
  return withPostgres(async (postgresUrl) => {
    const storage = await createTestStorage(postgresUrl);
    const databaseUrl = storage.env.DATABASE_URL;
    let server: ServerProcess | undefined;
    try {
      server = await startServerProcess({ ...storage.env, ...env });
      const api = createClient({ url: server.url, apiKey: server.apiKey });
      const settle = async (): Promise<void> => {
        await allJobsDone(databaseUrl, "delete from pending_pairs; delete from pending_pairs_by_meaning");
        await queryOnce(databaseUrl, "vacuum analyze");
        await queryOnce(databaseUrl, "checkpoint");
      };
      return await work({ ...server, api, databaseUrl, settle });
    } finally {
      await server?.stop();
      await storage.remove();
    }
  });
}

export function residentMegabytes(pid: number): number {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024;
}

/** Runs `work` and returns the most memory that the process held meanwhile, sampled five times a second. */
export async function peakMegabytes(pid: number, work: () => Promise<unknown>): Promise<number> {
  let peak = residentMegabytes(pid);
  const timer = setInterval(() => {
    peak = Math.max(peak, residentMegabytes(pid));
  }, 200);
  await work().finally(() => clearInterval(timer));
  return Math.max(peak, residentMegabytes(pid));
}
