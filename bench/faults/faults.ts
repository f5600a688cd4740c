import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { queryOnce } from "@/lib/testing/databases";
import { type PostgresServer, unprivileged } from "@/lib/testing/postgres";
import { canCutPower, type SimulatedDisk } from "@/lib/testing/power-cut";
import { findProgram } from "@/lib/testing/programs";
import type { ServerProcess } from "@/lib/testing/server-process";
import type { Random } from "../support/text";

/** The harness's own processes, which are all that a fault touches. */
export interface Rig {
  server: ServerProcess;
  postgres: PostgresServer;
  /** Holds the data folder, for a fault that asks for it. */
  disk?: SimulatedDisk;
  random: Random;
  restartServer(env?: Record<string, string>): Promise<void>;
}

export interface Fault {
  name: string;
  engine: "embedded" | "postgres";
  /** Its share of the rounds. */
  share: number;
  /** The statuses that clients may see besides 2xx. Status 0 is no reply. */
  tolerated: number[];
  /** Whether clients must have seen one of those, as proof that the fault struck. */
  felt: boolean;
  needsSimulatedDisk?: boolean;
  strike(rig: Rig, round: number): Promise<void>;
}

const OUTAGE_MS = 1500;
// About as many files as the checkpoint that ends a recovery syncs.
const RECOVERY_SYNCS = 40;

async function kill({ server, restartServer }: Rig): Promise<void> {
  await server.stop("SIGKILL");
  await restartServer();
}

async function terminate({ server, restartServer }: Rig): Promise<void> {
  const code = await server.stop("SIGTERM");
  if (code !== 0) throw new Error(`After SIGTERM the server ended with code ${code}.`);
  await restartServer();
}

/** Drops all that was not synced or, every other round, a random half of its blocks, which tears pages. */
async function cutPower(rig: Rig, round: number): Promise<void> {
  const { disk, random, restartServer } = rig;
  if (!disk) throw new Error("A power cut needs the simulated disk.");
  const survives = round % 2 === 0 ? undefined : (): boolean => random() < 0.5;
  await rig.server.stop("SIGKILL");
  disk.cutPower(survives);
  if (round % 3 === 1) {
    // The power fails again while the database recovers. A signal leaves no exit code.
    await restartServer(disk.env(1 + Math.floor(random() * RECOVERY_SYNCS))).catch((error: Error) => {
      if (!error.message.includes("ended with code null")) throw error;
    });
    await rig.server.stop("SIGKILL");
    disk.cutPower(survives);
  }
  await restartServer();
}

function restartPostgres(mode: "fast" | "immediate"): Fault["strike"] {
  return async ({ postgres, server }) => {
    await postgres.stop(mode);
    const [ready, live] = await Promise.all(
      ["", "/live"].map((path) => fetch(`${server.url}/api/health${path}`)),
    );
    if (ready?.status !== 503 || live?.status !== 200)
      throw new Error("Without its database, the server should be alive and not ready.");
    await postgres.start();
  };
}

async function cutConnections({ postgres }: Rig): Promise<void> {
  await queryOnce(
    postgres.url,
    "select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'cairn'",
  );
}

/** With a file size limit of 0, every write to a file fails. */
function limitFileSize(
  pid: number | string,
  bytes: 0 | "unlimited",
  user?: { uid: number; gid: number },
): void {
  spawnSync("prlimit", ["--pid", String(pid), `--fsize=${bytes}:`], user);
}

async function failEmbeddedDisk({ server }: Rig): Promise<void> {
  limitFileSize(server.pid, 0);
  await sleep(OUTAGE_MS);
  limitFileSize(server.pid, "unlimited");
}

async function failPostgresDisk({ postgres }: Rig): Promise<void> {
  const [leader = ""] = readFileSync(join(postgres.folder, "postmaster.pid"), "utf8").split("\n");
  const children = String(execFileSync("pgrep", ["-P", leader]))
    .trim()
    .split("\n");
  for (const pid of [leader, ...children]) limitFileSize(pid, 0, unprivileged());
  await sleep(OUTAGE_MS);
  // Postgres stops itself when it cannot write its log, and needs an operator to start it again.
  await postgres.stop("immediate").catch(() => {});
  await postgres.start();
}

const ENGINES = ["embedded", "postgres"] as const;
const away = { share: 0.2, tolerated: [503], felt: true };
const diskFaults: Fault[] = [
  { ...away, name: "disk writes fail", engine: "embedded", strike: failEmbeddedDisk },
  { ...away, name: "disk writes fail", engine: "postgres", strike: failPostgresDisk },
];

const powerCut: Fault = {
  name: "power cut",
  engine: "embedded",
  share: 0.4,
  tolerated: [0],
  felt: true,
  needsSimulatedDisk: true,
  strike: cutPower,
};

export const canFailDisk = findProgram(["prlimit"]) !== undefined;

export const FAULTS: Fault[] = [
  ...ENGINES.map((engine) => ({
    name: "SIGKILL",
    engine,
    share: 1,
    tolerated: [0],
    felt: true,
    strike: kill,
  })),
  ...ENGINES.map((engine) => ({
    name: "SIGTERM",
    engine,
    share: 0.1,
    tolerated: [0],
    felt: true,
    strike: terminate,
  })),
  { ...away, name: "Postgres restarts", engine: "postgres", strike: restartPostgres("fast") },
  { ...away, name: "Postgres crashes", engine: "postgres", strike: restartPostgres("immediate") },
  // A cut may fall on idle connections alone, which no client notices.
  { ...away, name: "connections cut", engine: "postgres", share: 1, felt: false, strike: cutConnections },
  ...(canFailDisk ? diskFaults : []),
  ...(canCutPower ? [powerCut] : []),
];
