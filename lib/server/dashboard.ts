import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Limits } from "@/lib/core/kernel/settings/settings";
import { packagePath } from "@/lib/package";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<unknown>;

/** Gives the handler of Next, which runs inside this process. Outside development it starts at the first visit. */
export async function startDashboard(server: Server, limits: Limits, dev: boolean): Promise<Handler> {
  // Next and React read these when they are first loaded.
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  if (dev) return startNext(server, dev);
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = builtConfig(limits);
  let started: Promise<Handler> | undefined;
  return async (request, response) => {
    started ??= startNext(server, dev).catch((error) => {
      started = undefined;
      throw error;
    });
    return (await started)(request, response);
  };
}

async function startNext(server: Server, dev: boolean): Promise<Handler> {
  const { default: next } = await import("next");
  const { port } = server.address() as AddressInfo;
  const app = next({ dev, dir: packagePath(), port, httpServer: server, quiet: !dev });
  // Next reports its progress on standard output, which scripts read for the address.
  const { log } = console;
  if (!dev) console.log = () => {};
  await app.prepare().finally(() => Object.assign(console, { log }));
  return app.getRequestHandler();
}

/** The configuration that the build saved, handed over as Next's standalone server does. It needs no compiler. */
function builtConfig(limits: Limits): string {
  const manifest = packagePath(".next", "required-server-files.json");
  if (!existsSync(manifest))
    throw new Error("The dashboard has not been built. Run `npm start` or `npm run build`.");
  const { config } = JSON.parse(readFileSync(manifest, "utf8"));
  config.experimental.serverActions.bodySizeLimit = limits.requestBytes;
  return JSON.stringify(config);
}
