import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { findProgram } from "@/lib/testing/programs";

export interface PostgresServer {
  url: string;
  folder: string;
  start(): Promise<void>;
  /** `immediate` is a crash: the next start recovers from the log. */
  stop(mode?: "fast" | "immediate"): Promise<void>;
  remove(): Promise<void>;
}

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** The folder with Postgres's programs: POSTGRES_BIN, Debian's place for them, or PATH. */
function findPostgres(): string | undefined {
  if (process.env.POSTGRES_BIN) return process.env.POSTGRES_BIN;
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort().reverse() : [];
  const initdb = findProgram(
    ["initdb"],
    versions.map((version) => join(DEBIAN_VERSIONS, version, "bin")),
  );
  return initdb && dirname(initdb);
}

/** Postgres and PgBouncer refuse to run as root. */
export function unprivileged(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A Postgres server of the caller's own, on loopback, in a temporary folder. */
export async function startPostgres(settings: string[] = [], parent = tmpdir()): Promise<PostgresServer> {
  const bin = findPostgres();
  if (!bin)
    throw new Error(
      "This needs Postgres 15 or later. Install it, or set POSTGRES_BIN to the folder with initdb.",
    );
  const folder = await mkdtemp(join(parent, "cairn-postgres-"));
  const user = unprivileged();
  if (user) chownSync(folder, user.uid, user.gid);
  const port = await freePort();
  const run = async (program: string, ...args: string[]) => {
    await promisify(execFile)(join(bin, program), ["-D", folder, ...args], { ...user, cwd: folder });
  };
  const options = [
    `port=${port}`,
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "max_connections=200",
    ...settings,
  ];
  const start = () =>
    run(
      "pg_ctl",
      "start",
      "-l",
      join(folder, "log"),
      "-o",
      options.map((option) => `-c ${option}`).join(" "),
    );
  const stop = (mode = "fast") => run("pg_ctl", "stop", "-m", mode);

  await run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync");
  await start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    folder,
    start,
    stop,
    async remove() {
      if (existsSync(join(folder, "postmaster.pid"))) await stop("immediate").catch(() => {});
      await rm(folder, { recursive: true, force: true });
    },
  };
}
