import { type Context, Hono } from "hono";
import { CairnError } from "@/lib/contract/errors";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { failureOf } from "../failure";
import { errorReply } from "../http/reply";
import { type Handler, serve } from "./call";
import * as read from "./read";
import * as write from "./write";

const ROUTES: [method: string, path: string, handler: Handler][] = [
  ["GET", "/v1/ping", read.ping],
  ["POST", "/v3/memories/add", write.add],
  ["POST", "/v3/memories/search", read.search],
  ["POST", "/v3/memories", read.list],
  ["GET", "/v1/event/:id", read.event],
  ["GET", "/v1/memories/:id", read.get],
  ["PUT", "/v1/memories/:id", write.update],
  ["DELETE", "/v1/memories/:id", write.remove],
  ["GET", "/v1/memories/:id/history", read.history],
  ["DELETE", "/v1/memories", write.removeAll],
  ["PUT", "/v1/batch", write.updateBatch],
  ["DELETE", "/v1/batch", write.removeBatch],
  ["GET", "/v1/entities", read.entities],
  ["DELETE", "/v2/entities/:type/:name", write.removeEntity],
];

const OTHER_ROUTES = [
  ...["memories", "entities", "events", "exports", "summary", "feedback"].map((name) => `/v1/${name}/*`),
  "/v2/*",
  "/v3/*",
  "/api/v1/orgs/*",
  "/api/v1/webhooks/*",
];

function notSupported(http: Context): never {
  throw new CairnError(
    "not_supported",
    `${http.req.method} ${http.req.path.slice(0, 200)} is not supported. Cairn's docs/integrations.md lists the calls and versions of Mem0's client that it serves.`,
  );
}

function mem0Error(error: CairnError): Response {
  // These clients would take a 202 for success.
  const status = error.code === "held_for_review" ? 409 : error.status;
  return errorReply(error, { ...error.toJSON(), detail: error.message }, status);
}

/** The part of Mem0's hosted API that its `MemoryClient` uses for memories. */
export function mem0Routes(cairn: Cairn): Hono {
  const app = new Hono();
  for (const [method, path, handler] of ROUTES) app.on(method, [`${path}/`, path], serve(cairn, handler));
  for (const path of OTHER_ROUTES) app.all(path, notSupported);
  return app.onError((error, http) => mem0Error(failureOf(cairn, http, error)));
}
