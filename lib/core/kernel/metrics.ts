import { Counter, exponentialBuckets, Histogram, Registry } from "prom-client";
import { type Cairn, resource } from "./context/cairn";

export interface Metrics {
  registry: Registry;
  requestSeconds: Histogram<"method" | "route" | "status">;
  recalls: Counter<"empty" | "degraded">;
  blockTokens: Histogram;
  contextTokens: Histogram;
}

/** What this process has counted since it started. Labels never name a bank, a user or a key. */
export function metricsOf(cairn: Cairn): Metrics {
  return resource(cairn, "metrics", () => {
    const registry = new Registry();
    const registers = [registry];
    const tokenBuckets = [0, ...exponentialBuckets(64, 2, 10)];
    return {
      registry,
      requestSeconds: new Histogram({
        name: "cairn_request_duration_seconds",
        help: "Time to answer an HTTP request.",
        labelNames: ["method", "route", "status"],
        buckets: [0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
        registers,
      }),
      recalls: new Counter({
        name: "cairn_recalls_total",
        help: "Recalls, by whether they found nothing and whether a signal was missing.",
        labelNames: ["empty", "degraded"],
        registers,
      }),
      blockTokens: new Histogram({
        name: "cairn_block_tokens",
        help: "Size of the prompt block that a recall returned.",
        buckets: tokenBuckets,
        registers,
      }),
      contextTokens: new Histogram({
        name: "cairn_context_tokens",
        help: "Size of the user and session context that was returned.",
        buckets: tokenBuckets,
        registers,
      }),
    };
  });
}

export function recordRecall(
  cairn: Cairn,
  recall: { empty: boolean; degraded: boolean; tokens: number },
): void {
  const { recalls, blockTokens } = metricsOf(cairn);
  recalls.inc({ empty: String(recall.empty), degraded: String(recall.degraded) });
  blockTokens.observe(recall.tokens);
}

export function recordContext(cairn: Cairn, tokens: number): void {
  metricsOf(cairn).contextTokens.observe(tokens);
}
