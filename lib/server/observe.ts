import type { IncomingMessage, ServerResponse } from "node:http";
import { v7 as uuidv7 } from "uuid";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { metricsOf } from "@/lib/core/kernel/metrics";

/**
 * Gives a request its id, then logs and times it. Only the route's pattern is recorded:
 * paths and query strings hold memory keys, searches and one-time tokens.
 */
export function observe(
  cairn: Cairn,
  request: IncomingMessage,
  response: ServerResponse,
  { route, routine }: { route: string; routine: boolean },
): void {
  const started = performance.now();
  const id = uuidv7();
  request.headers["x-request-id"] = id;
  response.setHeader("x-request-id", id);
  response.once("close", () => {
    const elapsed = performance.now() - started;
    // 499 is the customary status for a client that left before the answer.
    const labels = {
      method: request.method,
      route,
      status: response.headersSent ? response.statusCode : 499,
    };
    metricsOf(cairn).requestSeconds.observe(labels, elapsed / 1000);
    const level = labels.status >= 500 ? "warn" : routine ? "debug" : "info";
    cairn.log[level]({ request_id: id, ...labels, ms: Math.round(elapsed * 10) / 10 }, "request");
  });
}
