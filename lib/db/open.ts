import { drizzle, type NodePgDatabase } from "drizzle-orm/node-postgres";
import type pg from "pg";
import { isSharded } from "@/lib/db/citus";
import { openEmbedded } from "@/lib/db/embedded/open";
import { SharedSession } from "@/lib/db/embedded/shared-session";
import { openPostgres } from "@/lib/db/postgres";
import { PreparedStatements } from "@/lib/db/prepared";

export interface Database {
  pool: pg.Pool;
  db: NodePgDatabase & { $client: pg.Pool };
  engine: "postgres" | "embedded";
  /** Whether it is spread over a Citus cluster. */
  isSharded: boolean;
  /** Missing on the embedded engine, whose one session outlives the connections that would know their names. */
  prepared?: PreparedStatements;
  /** Only on the embedded engine. */
  session?: SharedSession;
  close(): Promise<void>;
}

export type DatabaseLocation = { url: string; poolSize?: number } | { dataDir: string };

/** Connects to Postgres, or starts the embedded engine. Both are reached through `pg`. */
export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  const { pool, engine, close } =
    "url" in location
      ? await openPostgres(location.url, location.poolSize)
      : await openEmbedded(location.dataDir);
  let closing: Promise<void> | undefined;
  const prepared = engine === "postgres" ? new PreparedStatements() : undefined;
  const session = engine === "embedded" ? new SharedSession(pool) : undefined;
  return {
    pool,
    engine,
    isSharded: engine === "postgres" && (await isSharded(pool)),
    prepared,
    session,
    db: drizzle(pool),
    close: () => (closing ??= close()),
  };
}
