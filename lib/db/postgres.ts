import type pg from "pg";
import type { Database } from "@/lib/db/open";
import { createPool } from "@/lib/db/pool";
import { withTlsModes } from "@/lib/db/tls";

const OLDEST_SUPPORTED = 15;

interface Server {
  major: number;
  encoding: string;
}

export async function openPostgres(url: string, poolSize = 20): Promise<Omit<Database, "db" | "isSharded">> {
  const { pool, rows } = await connect(url, poolSize);
  try {
    checkServer(rows);
  } catch (error) {
    await pool.end();
    throw error;
  }
  return { pool, engine: "postgres", close: () => pool.end() };
}

/** Whether the server was reached, and might take the same connection with TLS turned the other way. */
function isAboutTls({ code, message }: NodeJS.ErrnoException): boolean {
  return code === "28000" || /\b(ssl|tls)\b/i.test(message);
}

async function connect(url: string, poolSize: number): Promise<{ pool: pg.Pool; rows: Server[] }> {
  const failures: NodeJS.ErrnoException[] = [];
  for (const connectionString of withTlsModes(url)) {
    const pool = createPool({
      connectionString,
      application_name: "cairn",
      max: poolSize,
      connectionTimeoutMillis: 15_000,
      idleTimeoutMillis: 60_000,
      pipeline: true,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    });
    try {
      const { rows } = await pool.query<Server>(
        "select current_setting('server_version_num')::int / 10000 as major, current_setting('server_encoding') as encoding",
      );
      return { pool, rows };
    } catch (error) {
      await pool.end();
      failures.push(error as NodeJS.ErrnoException);
      if (!isAboutTls(error as NodeJS.ErrnoException)) break;
    }
  }
  const reason = [...new Set(failures.map(({ message, code }) => message || code))].join("; ");
  const advice = /certificate/i.test(reason)
    ? "Set sslrootcert in DATABASE_URL to the file of the server's authority, and use the host that its certificate names."
    : "Check DATABASE_URL and that the server is running.";
  throw new Error(`Cannot connect to Postgres at ${withoutCredentials(url)} (${reason}). ${advice}`, {
    cause: failures.at(-1),
  });
}

function checkServer(rows: Server[]): void {
  for (const { major, encoding } of rows) {
    if (major < OLDEST_SUPPORTED) {
      throw new Error(`DATABASE_URL points to Postgres ${major}. Cairn needs ${OLDEST_SUPPORTED} or later.`);
    }
    if (encoding !== "UTF8") {
      throw new Error(`The database's encoding is ${encoding}. Create one with ENCODING 'UTF8' for Cairn.`);
    }
  }
}

function withoutCredentials(url: string): string {
  if (!URL.canParse(url)) return "the given address";
  const { host, pathname } = new URL(url);
  return host + pathname;
}
