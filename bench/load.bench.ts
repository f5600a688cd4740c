// A million memories in 1,000 banks under 32 clients, beside a tenth of that and beside a bare Next route.
// Options: --banks=1000, --seconds=300
import { allJobsDone } from "@/bench/support/server";
import { citusNodes, queryOnce } from "@/lib/testing/databases";
import { withBareNext } from "./load/bare-next";
import { callsOn, MEMORIES_PER_BANK } from "./load/calls";
import { CLIENTS, drive, type LoadResult } from "./load/drive";
import { fillBank } from "./support/fill";
import { milliseconds, option, percentile, target } from "./support/measure";
import { type BenchServer, residentMegabytes, withServer } from "./support/server";
import { generateMemory, seeded } from "./support/text";

const BANKS = option("banks", 1000);
const SECONDS = option("seconds", 300);
const TURN_SECONDS = 6;

async function fill({ api, settle }: BenchServer, count: number): Promise<string[]> {
  const banks: string[] = [];
  let next = 0;
  async function loader(): Promise<void> {
    for (let n = next++; n < count; n = next++) {
      const random = seeded(n);
      const { id } = await api.createBank({ name: `bank-${n}` });
      await fillBank(api, id, MEMORIES_PER_BANK, (position) => generateMemory(random, position));
      banks.push(id);
    }
  }
  const elapsed = await milliseconds(() => Promise.all([loader(), loader(), loader()]));
  console.log(
    `Wrote ${count * MEMORIES_PER_BANK} memories, ${Math.round((count * MEMORIES_PER_BANK * 1000) / elapsed)} a second`,
  );
  await settle();
  return banks;
}

async function reportStorage({ databaseUrl }: BenchServer): Promise<void> {
  const tables = await queryOnce(
    databaseUrl,
    `select relname, round(pg_total_relation_size(relid) / $1::numeric)::int as bytes from pg_stat_user_tables order by 2 desc`,
    [BANKS * MEMORIES_PER_BANK],
  );
  const parts = tables.filter(({ bytes }) => bytes >= 10).map(({ relname, bytes }) => `${relname} ${bytes}`);
  console.log(
    `Bytes for each memory, with indexes: ${tables.reduce((sum, { bytes }) => sum + bytes, 0)} (${parts.join(", ")})`,
  );
}

function p95({ latencies }: LoadResult, kind: string): number {
  return percentile(latencies.get(kind) ?? [], 0.95);
}

function report(label: string, result: LoadResult): void {
  const kinds = [...result.latencies.keys()].sort().map((kind) => `${kind} ${p95(result, kind).toFixed(0)}`);
  const failures = [...result.failures].map(([status, count]) => `, ${count} with status ${status}`).join("");
  console.log(
    `${label}: ${Math.round(result.perSecond)} a second${failures}; p95 in ms: ${kinds.join(", ")}`,
  );
}

async function mixedLoad(
  server: BenchServer,
  banks: string[],
  seconds: number,
): Promise<{ result: LoadResult; megabytes: number[] }> {
  const { mixed } = callsOn(banks);
  await drive(server, SECONDS / 20, mixed);
  const megabytes: number[] = [];
  const sampler = setInterval(() => megabytes.push(residentMegabytes(server.pid)), (seconds * 1000) / 50);
  const result = await drive(server, seconds, mixed).finally(() => clearInterval(sampler));
  report(`${CLIENTS} clients on ${banks.length} banks for ${seconds} s`, result);
  return { result, megabytes };
}

async function compareWithBareNext(server: BenchServer, banks: string[]): Promise<void> {
  const calls = callsOn(banks);
  const contests = [
    { name: "key read", ours: calls.read, theirs: calls.bareRead, atLeast: 0.5 },
    { name: "versioned, indexed write", ours: calls.edit, theirs: calls.bareWrite, atLeast: 0.4 },
  ];
  await withBareNext(server.databaseUrl, async (url) => {
    for (const { name, ours, theirs, atLeast } of contests) {
      const rates = { cairn: [] as number[], bare: [] as number[] };
      for (let turn = 0; turn < 4; turn++) {
        rates.cairn.push((await drive(server, TURN_SECONDS, ours)).perSecond);
        // What the writes left for later must not slow the bare route.
        await allJobsDone(server.databaseUrl);
        rates.bare.push((await drive({ url, apiKey: "" }, TURN_SECONDS, theirs)).perSecond);
      }
      // The first turn warms both up.
      const [cairn = 0, bare = 0] = [rates.cairn, rates.bare].map((turns) => percentile(turns.slice(1), 0.5));
      if (bare === 0) throw new Error("The bare Next route answered nothing.");
      console.log(`${name}: ${Math.round(cairn)} a second; bare Next route ${Math.round(bare)}`);
      if (ours === calls.edit) {
        // A short turn ends before the search for conflicts that it causes. A long one pays for that too.
        const { perSecond } = await drive(server, SECONDS / 2, ours);
        console.log(
          `${name}, for ${SECONDS / 2} s: ${Math.round(perSecond)} a second, ${(perSecond / bare).toFixed(2)} of the bare route`,
        );
      }
      target(`${name}, share of the bare route's throughput`, cairn / bare, { atLeast });
    }
  });
}

const small = await withServer(async (server) =>
  mixedLoad(server, await fill(server, Math.ceil(BANKS / 10)), SECONDS / 5),
);
await withServer(async (server) => {
  const banks = await fill(server, BANKS);
  // A coordinator holds no rows to measure, and a bare route on it would not be sharded.
  const isSharded = (await citusNodes(server.databaseUrl)).length > 0;
  if (!isSharded) await reportStorage(server);
  const { result, megabytes } = await mixedLoad(server, banks, SECONDS);
  const fifth = Math.floor(megabytes.length / 5);
  const [early = 0, late = 0] = [megabytes.slice(fifth, 2 * fifth), megabytes.slice(-fifth)].map((part) =>
    percentile(part, 0.5),
  );
  console.log(
    `Server memory: ${Math.round(early)} MiB in the second fifth of the run, ${Math.round(late)} MiB in the last`,
  );
  target(
    "failed requests",
    [...result.failures.values()].reduce((sum, count) => sum + count, 0),
    { atMost: 0 },
  );
  target("memory, late over early", late / early, { atMost: 1.1 });
  target(
    "recall p95, over that with a tenth of the banks",
    p95(result, "recall") / p95(small.result, "recall"),
    { atMost: 1.5 },
  );
  if (!isSharded) await compareWithBareNext(server, banks);
});
