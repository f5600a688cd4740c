import { Hono } from "hono";
import { CairnError } from "@/lib/contract/errors";
import { type Cairn, resource } from "@/lib/core/kernel/context/cairn";
import { dashboardRoutes } from "./dashboard/routes";
import { failureOf } from "./failure";
import { hindsightRoutes } from "./hindsight/routes";
import { errorReply, json } from "./http/reply";
import { mcpRoutes } from "./mcp/routes";
import { mem0Routes } from "./mem0/routes";
import { playbookRoutes } from "./playbooks/routes";
import { openApiDocument } from "./rest/openapi";
import { restRoutes } from "./rest/routes";
import { transferRoutes } from "./transfer/routes";

const API_PATH = /^\/(api\/(?!auth\/)|v[123]\/|health$|version$)/;

/** Whether a path is for agents and scripts. Every other path belongs to the dashboard. */
export function isApiPath(path: string): boolean {
  return API_PATH.test(path);
}

/** Everything that agents call. It is answered ahead of Next, which would add latency and rewrite paths. */
export function createApi(cairn: Cairn): Hono {
  const api = new Hono();
  api.get("/api/openapi.json", () => json(resource(cairn, "openapi", openApiDocument)));
  for (const routes of [transferRoutes, restRoutes, mcpRoutes, playbookRoutes, mem0Routes, hindsightRoutes])
    api.route("/", routes(cairn));
  api.route("/", dashboardRoutes(cairn));
  api.notFound(() =>
    errorReply(new CairnError("not_found", "There is no such route. /api/openapi.json lists them.")),
  );
  api.onError((error, http) => errorReply(failureOf(cairn, http, error)));
  return api;
}
