import { Hono } from "hono";
import { collectDefaultMetrics, Gauge } from "prom-client";
import { contract } from "@/lib/contract";
import { queueStatus } from "@/lib/core/features/status/queue-status";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { metricsOf } from "@/lib/core/kernel/metrics";
import { authenticate } from "@/lib/core/kernel/request/authenticate";
import { authorize } from "@/lib/core/kernel/request/scope";
import { carriesToken } from "@/lib/server/bearer";
import { callerOf } from "@/lib/web/http/caller";

/** Prometheus's text format, for an admin or for CAIRN_METRICS_TOKEN, which works while the database is away. */
export function metricsRoutes(cairn: Cairn): Hono {
  const { registry } = metricsOf(cairn);
  const { db, pool } = cairn.database;
  collectDefaultMetrics({ register: registry });
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name, help, labelNames, registers: [registry] });
  const databaseUp = gauge("cairn_database_up", "Whether the database answered this scrape.");
  const connections = gauge(
    "cairn_database_connections",
    "This process's connections, and requests waiting for one.",
    ["state"],
  );
  const jobs = gauge("cairn_jobs", "Jobs in the shared queue.", ["state"]);
  const jobLag = gauge("cairn_job_lag_seconds", "How long the oldest job that is due has waited.");

  async function measure(): Promise<void> {
    connections.set({ state: "busy" }, pool.totalCount - pool.idleCount);
    connections.set({ state: "idle" }, pool.idleCount);
    connections.set({ state: "waiting" }, pool.waitingCount);
    const queue = await queueStatus(db).catch(() => undefined);
    databaseUp.set(queue ? 1 : 0);
    if (!queue) return;
    for (const state of ["waiting", "running", "failed"] as const) jobs.set({ state }, queue[state]);
    jobLag.set(queue.lag_seconds);
  }

  return new Hono().get("/api/metrics", async (http) => {
    if (!carriesToken(http.req.raw, cairn.settings.metricsToken)) {
      const { credential } = await callerOf(cairn, http.req.raw, "rest");
      authorize(await authenticate(cairn, credential), contract.getStatus);
    }
    await measure();
    return http.body(await registry.metrics(), 200, {
      "content-type": registry.contentType,
      "cache-control": "no-store",
    });
  });
}
