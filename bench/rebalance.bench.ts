// Adds a worker to a Citus cluster and moves shards to it while clients write, then checks every acknowledged write.
// BENCH_DATABASE_URL names the coordinator. Options: --worker=HOST:PORT, a running Citus server that is in no cluster.
import { citusNodes, queryOnce, urlOf } from "@/lib/testing/databases";
import { audit } from "./faults/audit";
import { startWorkload } from "./faults/workload";
import { textOption } from "./race/options";
import { milliseconds, target } from "./support/measure";
import { withServer } from "./support/server";

const BANKS = 12;
const [host = "", port = ""] = textOption("worker")?.split(":") ?? [];
if (!port || (await citusNodes(process.env.BENCH_DATABASE_URL ?? "")).length === 0)
  throw new Error(
    "Set BENCH_DATABASE_URL to a Citus coordinator, and name another worker with --worker=HOST:PORT.",
  );

await withServer(
  async (server) => {
    const { databaseUrl } = server;
    const database = new URL(databaseUrl).pathname.slice(1);
    const onWorker = (name: string, statement: string): Promise<unknown> =>
      queryOnce(urlOf(databaseUrl, name, { host, port: Number(port) }), statement);
    await onWorker("postgres", `create database ${database}`);
    const workloads = Array.from({ length: BANKS }, (_, n) =>
      startWorkload(server.url, server.apiKey, `bank-${n}`, 1),
    );
    const progress = (): Promise<unknown> => Promise.all(workloads.map((workload) => workload.progress(20)));
    const acknowledged = (): number =>
      workloads.reduce((sum, { ledger }) => sum + ledger.acknowledged.length, 0);
    try {
      await onWorker(database, "create extension citus");
      await progress();
      const before = acknowledged();
      const elapsed = await milliseconds(async () => {
        await queryOnce(databaseUrl, "select citus_add_node($1, $2)", [host, Number(port)]);
        await queryOnce(databaseUrl, "select citus_rebalance_start(rebalance_strategy => 'by_shard_count')");
        await queryOnce(databaseUrl, "select citus_rebalance_wait()");
      });
      console.log(
        `Rebalanced in ${Math.round(elapsed / 1000)} s, during which ${acknowledged() - before} writes were acknowledged`,
      );
      await progress();
      await Promise.all(workloads.map((workload) => workload.stop()));

      const moved = await queryOnce(
        databaseUrl,
        `select from banks join citus_shards on shardid = get_shard_id_for_distribution_column('memories', id)
          where nodename = $1 and nodeport = $2`,
        [host, Number(port)],
      );
      const findings = [];
      for (const { ledger } of workloads) findings.push(await audit(server.api, ledger));
      const failed = workloads
        .flatMap(({ ledger }) => [...ledger.statuses])
        .filter(([status]) => status < 200 || status > 299);
      console.log(`${acknowledged()} writes acknowledged in all. Other replies, by status:`, failed);
      target("banks that moved to the new worker", moved.length, { atLeast: 1 });
      target(
        "lost",
        findings.reduce((sum, { lost }) => sum + lost, 0),
        { atMost: 0 },
      );
      target(
        "half applied",
        findings.reduce((sum, { halfApplied }) => sum + halfApplied, 0),
        { atMost: 0 },
      );
      target(
        "failed requests",
        failed.reduce((sum, [, count]) => sum + count, 0),
        { atMost: 0 },
      );
    } finally {
      await Promise.all(workloads.map((workload) => workload.stop()));
      await onWorker("postgres", `drop database ${database} with (force)`);
    }
  },
  { CAIRN_KEY_RATE_LIMIT: "0" },
);
