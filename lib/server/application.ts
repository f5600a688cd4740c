import { getRequestListener } from "@hono/node-server";
import { perform } from "@/lib/core/assemble/perform";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { noticeLogOf } from "@/lib/core/kernel/notices/log";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import type { Handler } from "@/lib/server/dashboard";
import { createReadiness } from "@/lib/server/health";
import { localRoutes } from "@/lib/server/local/routes";
import { metricsRoutes } from "@/lib/server/metrics";
import { observe } from "@/lib/server/observe";
import { sendError } from "@/lib/server/reply";
import { createApi, isApiPath } from "@/lib/web/api";
import { createAuthHost } from "@/lib/web/auth/auth-host";
import { createGuard } from "@/lib/web/guards/guard";
import { provideHost } from "@/lib/web/host";

interface Destination {
  route: string;
  /** Too frequent and dull for the default log level. */
  routine: boolean;
  handle: Handler;
}

interface ApplicationParts {
  dashboard: Handler;
  dev: boolean;
  /** What a command on this machine shows in order to reach the embedded database. */
  localToken?: string;
}

/** Sends each request past the guard to the API, the probes or the dashboard. */
export async function createApplication(
  cairn: Cairn,
  { dashboard, dev, localToken }: ApplicationParts,
): Promise<Handler> {
  provideHost({
    perform: (caller, operation, input) => perform(cairn, caller, operation, input),
    auth: await createAuthHost(cairn),
    lastTurn: () => noticeLogOf(cairn).lastTurn(),
    limits: cairn.settings.limits,
  });
  const guard = createGuard(cairn, { dev });
  const readiness = createReadiness(cairn);
  const api = createApi(cairn).route("/", metricsRoutes(cairn)).route("/", localRoutes(cairn, localToken));
  // Next shares the global Request and Response, so they must stay the real ones.
  const handleApi = getRequestListener(api.fetch, { overrideGlobalObjects: false });

  function apiRoute(method: string, path: string): string {
    const [matches] = api.router.match(method, path);
    const patterns = matches.map(([[, route]]) => route.path);
    return patterns.find((pattern) => !pattern.endsWith("*")) ?? "unknown";
  }

  function destinationOf(method: string, path: string): Destination {
    if (path === "/api/health")
      return { route: path, routine: true, handle: (_, response) => readiness(response) };
    if (isApiPath(path))
      return {
        route: apiRoute(method, path),
        routine: path.startsWith("/api/dashboard/"),
        handle: handleApi,
      };
    return { route: "dashboard", routine: true, handle: dashboard };
  }

  return async (request, response) => {
    try {
      const [path = "/"] = (request.url ?? "/").split("?", 1);
      const destination = destinationOf(request.method ?? "GET", path);
      observe(cairn, request, response, destination);
      if (guard(request, response)) await destination.handle(request, response);
    } catch (thrown) {
      const error = asCairnError(cairn, thrown, { request_id: request.headers["x-request-id"] });
      if (response.headersSent) response.destroy();
      else sendError(response, error);
    }
  };
}
