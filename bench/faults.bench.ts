// Breaks the server and its database while clients write, then checks every acknowledged write.
// Options: --rounds=50, --only=<part of a fault's label>
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@/lib/sdk";
import { freePort, type PostgresServer, startPostgres } from "@/lib/testing/postgres";
import { canCutPower, createSimulatedDisk } from "@/lib/testing/power-cut";
import { startServerProcess } from "@/lib/testing/server-process";
import { createTestStorage } from "@/lib/testing/storage";
import { audit } from "./faults/audit";
import { canFailDisk, FAULTS, type Fault, type Rig } from "./faults/faults";
import { startWorkload } from "./faults/workload";
import { option, target } from "./support/measure";
import { seeded } from "./support/text";

const only = process.argv.find((argument) => argument.startsWith("--only="))?.slice("--only=".length) ?? "";

async function runFault(fault: Fault, label: string, postgres: PostgresServer): Promise<void> {
  const rounds = Math.ceil(option("rounds", 50) * fault.share);
  const storage = await createTestStorage(fault.engine === "postgres" ? postgres.url : "");
  const disk = fault.needsSimulatedDisk ? await createSimulatedDisk() : undefined;
  // A folder that does not exist yet, so that its creation has to survive as well.
  const onDisk = disk && { ...disk.env(), CAIRN_DATA_DIR: join(disk.root, "new", "data") };
  const env = { ...storage.env, ...onDisk, PORT: String(await freePort()), CAIRN_KEY_RATE_LIMIT: "0" };
  const rig: Rig = {
    postgres,
    disk,
    random: seeded(rounds),
    server: await startServerProcess(env),
    async restartServer(changes) {
      rig.server = await startServerProcess({ ...env, ...changes });
    },
  };
  const workload = startWorkload(rig.server.url, rig.server.apiKey);
  try {
    for (let round = 0; round < rounds; round++) {
      await workload.progress(20);
      await sleep(rig.random() * 300);
      await fault.strike(rig, round);
    }
    await workload.progress(20);
    await workload.stop();
    // What was only in memory would pass an audit of the same process.
    await rig.server.stop("SIGKILL");
    await rig.restartServer();

    const { acknowledged, statuses } = workload.ledger;
    const { lost, halfApplied } = await audit(createClient(rig.server), workload.ledger);
    const count = (matches: (status: number) => boolean): number =>
      [...statuses].reduce((sum, [status, times]) => sum + (matches(status) ? times : 0), 0);
    const isTolerated = (status: number): boolean => fault.tolerated.includes(status);
    console.log(
      `\n${label}: ${rounds} rounds, ${acknowledged.length} writes acknowledged, statuses`,
      Object.fromEntries(statuses),
    );
    target("lost", lost, { atMost: 0 });
    target("half applied", halfApplied, { atMost: 0 });
    target(
      "wrong replies",
      count((status) => Math.floor(status / 100) !== 2 && !isTolerated(status)),
      { atMost: 0 },
    );
    if (fault.felt) target("requests that met the fault", count(isTolerated), { atLeast: 1 });
  } catch (error) {
    console.error(`${label} failed. The server's last output:\n${rig.server.output().slice(-3000)}`);
    throw error;
  } finally {
    await Promise.all([workload.stop(), rig.server.stop("SIGKILL")]);
    await storage.remove();
    disk?.remove();
  }
}

if (!canFailDisk) console.log("Disk faults are skipped: they need Linux's prlimit.");
if (!canCutPower) console.log("Power cuts are skipped: they need Linux.");
const postgres = await startPostgres();
try {
  for (const fault of FAULTS) {
    const label = `${fault.name}, ${fault.engine}`;
    if (label.includes(only)) await runFault(fault, label, postgres);
  }
} finally {
  await postgres.remove();
}
