import { type Context, Hono } from "hono";
import { declarations } from "@/lib/contract";
import { type Declaration, type HttpMethod, hasBody, routeOf } from "@/lib/contract/declare";
import { CairnError } from "@/lib/contract/errors";
import { run } from "@/lib/core/assemble/run";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { authorize } from "@/lib/core/kernel/request/scope";
import { readJsonObject } from "../http/body";
import { identifiedCallerOf } from "../http/caller";
import { readParameters } from "../http/parameters";
import { sendOk } from "../http/reply";

export const REST_BASE = "/api/v1";

async function inputOf(
  cairn: Cairn,
  http: Context,
  declaration: Declaration,
  method: HttpMethod,
  isKeyless: boolean,
): Promise<Record<string, unknown>> {
  const { url } = http.req;
  const query = url.includes("?") ? readParameters(declaration.input, new URL(url).searchParams) : {};
  // Some clients put a DELETE's fields in a body. Ignoring an `if_version` there would delete too much.
  const body = hasBody(method) || method === "DELETE" ? await readJsonObject(cairn, http, { isKeyless }) : {};
  return { ...query, ...body, ...readParameters(declaration.input, new URLSearchParams(http.req.param())) };
}

/** Each path with its operations. A fixed segment comes before a parameter that would also match it. */
function operationsByPath(): [string, Map<HttpMethod, Declaration>][] {
  const paths = new Map<string, Map<HttpMethod, Declaration>>();
  for (const [, declaration] of declarations) {
    const route = routeOf(declaration);
    if (route) paths.set(route.path, (paths.get(route.path) ?? new Map()).set(route.method, declaration));
  }
  return [...paths].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Serves every declared `http` line. */
export function restRoutes(cairn: Cairn): Hono {
  const app = new Hono().basePath(REST_BASE);
  const routes = operationsByPath().map(
    ([path, methods]) => [path.replace(/\{(\w+)\}/g, ":$1"), methods] as const,
  );

  for (const [path, methods] of routes) {
    for (const [method, declaration] of methods) {
      app.on(method, path, async (http) => {
        // A stranger is turned away before their body is read.
        const caller = await identifiedCallerOf(cairn, http.req.raw, "rest");
        const isKeyless = caller.actor.type === "anonymous";
        if (isKeyless) authorize(caller.actor, declaration);
        const input = await inputOf(cairn, http, declaration, method, isKeyless);
        return sendOk(http, await run(cairn, caller, declaration, input));
      });
    }
  }
  for (const [path, methods] of routes) {
    const allow = [...methods.keys()].join(", ");
    app.all(path, () => {
      throw new CairnError("method_not_allowed", `This route takes ${allow}.`, { allow });
    });
  }
  return app;
}
