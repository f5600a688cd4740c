import { sql } from "drizzle-orm";
import type { Output } from "@/lib/contract/declare";
import * as contract from "@/lib/contract/status";
import { refuseLimitedKey } from "@/lib/core/features/accounts/administer";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { metricsOf } from "@/lib/core/kernel/metrics";
import { implement } from "@/lib/core/kernel/request/implement";
import { bytesOnWorkers } from "@/lib/db/citus";
import { version } from "@/lib/package";
import { queueStatus } from "./queue-status";

type Status = Output<typeof contract.getStatus>;
type Facts = Status["totals"] & Omit<Status["database"], "engine" | "connections">;

// Past 100,000 memories the planner's estimate stands in for a count, which would take seconds.
const FACTS = sql`
  select split_part(current_setting('server_version'), ' ', 1) as postgres_version,
         (select max(version) from cairn_migrations) as schema_version,
         exists (select from pg_available_extensions where name = 'vector') as has_pgvector,
         pg_database_size(current_database())::float8 as bytes,
         (select count(*)::int from accounts) as accounts,
         (select count(*)::int from banks where parent_id is null) as banks,
         (select case when reltuples > 100000 then round(reltuples::float8) else (select count(*) from memories) end
            from pg_class where oid = 'memories'::regclass) as memories`;

export const getStatus = implement(contract.getStatus, async (ctx) => {
  refuseLimitedKey(ctx);
  const { engine, pool, isSharded } = ctx.cairn.database;
  const { limits } = ctx.cairn.settings;
  const { rows } = await ctx.db.execute<Facts>(FACTS);
  const { accounts, banks, memories, ...database } = rows[0] as Facts;
  if (isSharded) database.bytes += await bytesOnWorkers(pool);
  const connections = { open: pool.totalCount, limit: pool.options.max, waiting: pool.waitingCount };
  return {
    version,
    database: { engine, ...database, connections },
    totals: { accounts, banks, memories },
    jobs: await queueStatus(ctx.db),
    process: await processStatus(ctx.cairn),
    limits: {
      key_chars: limits.keyChars,
      value_bytes: limits.valueBytes,
      nesting: limits.nesting,
      request_bytes: limits.requestBytes,
      query_bytes: limits.queryBytes,
      tasks_per_graph: limits.tasksPerGraph,
      import_bytes: limits.importBytes,
    },
  };
});

async function processStatus(cairn: Cairn): Promise<Status["process"]> {
  const metrics = metricsOf(cairn);
  const requests = (await metrics.requestSeconds.get()).values.filter(({ metricName }) =>
    metricName?.endsWith("_count"),
  );
  const recalls = (await metrics.recalls.get()).values;
  return {
    node_version: process.versions.node,
    uptime_seconds: Math.round(process.uptime()),
    memory_bytes: process.memoryUsage.rss(),
    runs_jobs: cairn.settings.runJobs,
    requests: sum(requests),
    server_errors: sum(requests.filter(({ labels }) => Number(labels.status) >= 500)),
    recalls: sum(recalls),
    empty_recalls: sum(recalls.filter(({ labels }) => labels.empty === "true")),
    degraded_recalls: sum(recalls.filter(({ labels }) => labels.degraded === "true")),
  };
}

function sum(series: { value: number }[]): number {
  return series.reduce((total, { value }) => total + value, 0);
}
