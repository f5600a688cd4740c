import { formatBytes, formatCount, plural } from "@/components/ui/format";
import type { OutputOf } from "@/lib/contract";

export type Status = OutputOf<"getStatus">;

interface Figure {
  label: string;
  value: string;
}

const WORRYING_LAG_SECONDS = 120;

export function formatSeconds(seconds: number): string {
  if (seconds < 60) return `${Math.round(seconds)} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`;
  return seconds < 86_400
    ? plural(Math.floor(seconds / 3600), "hour")
    : plural(Math.floor(seconds / 86_400), "day");
}

export function concernsOf({ jobs, database }: Status): { title: string; advice: string }[] {
  const concerns = [
    {
      applies: jobs.lag_seconds > WORRYING_LAG_SECONDS,
      title: `Jobs are ${formatSeconds(jobs.lag_seconds)} behind.`,
      advice:
        "This is usual after a large import. If it lasts, check that some process runs with CAIRN_JOBS=on.",
    },
    {
      applies: jobs.failed > 0,
      title: `${plural(jobs.failed, "job")} failed.`,
      advice: "Each bank's writers can see why, and retry, on the Jobs page.",
    },
    {
      applies: database.connections.waiting > Math.max(10, database.connections.limit),
      title: "Requests are queueing for the database.",
      advice:
        database.engine === "embedded"
          ? "The embedded engine runs one query at a time. Postgres runs many."
          : "Raise CAIRN_POOL_SIZE, or add a process.",
    },
  ];
  return concerns.filter(({ applies }) => applies);
}

export function databaseFigures({ database }: Status): Figure[] {
  const { engine, postgres_version, connections } = database;
  return [
    {
      label: "Engine",
      value:
        engine === "embedded" ? `Embedded (Postgres ${postgres_version})` : `Postgres ${postgres_version}`,
    },
    { label: "Schema", value: `Version ${database.schema_version}` },
    { label: "pgvector", value: database.has_pgvector ? "Available" : "Not installed" },
    { label: "Connections", value: `${connections.open} of ${connections.limit} open` },
    { label: "Waiting", value: plural(connections.waiting, "request") },
  ];
}

export function processFigures({ process }: Status): Figure[] {
  return [
    { label: "Node", value: process.node_version },
    { label: "Memory", value: formatBytes(process.memory_bytes) },
    { label: "Requests", value: formatCount(process.requests) },
    { label: "Server errors", value: formatCount(process.server_errors) },
    {
      label: "Recalls",
      value: `${formatCount(process.recalls)} (${formatCount(process.empty_recalls)} empty, ${formatCount(process.degraded_recalls)} degraded)`,
    },
  ];
}

export function jobFigures({ jobs, process }: Status): Figure[] {
  return [
    { label: "Waiting", value: formatCount(jobs.waiting) },
    { label: "Running", value: formatCount(jobs.running) },
    { label: "Failed", value: formatCount(jobs.failed) },
    { label: "Longest wait", value: formatSeconds(jobs.lag_seconds) },
    { label: "This process", value: process.runs_jobs ? "Runs jobs" : "Only queues jobs" },
  ];
}

export function limitFigures({ limits }: Status): Figure[] {
  return [
    { label: "Key", value: plural(limits.key_chars, "character") },
    { label: "Value", value: `${formatBytes(limits.value_bytes)}, ${limits.nesting} levels deep` },
    {
      label: "Request",
      value: `${formatBytes(limits.request_bytes)}; an import ${formatBytes(limits.import_bytes)}`,
    },
    { label: "Query", value: formatBytes(limits.query_bytes) },
    { label: "Task graph", value: plural(limits.tasks_per_graph, "task") },
  ];
}
