import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Settings } from "@/lib/core/kernel/settings/settings";
import type { Handler } from "@/lib/server/dashboard";
import { sendJson } from "@/lib/server/reply";

export interface Listener {
  server: Server;
  url: string;
  /** Starts answering. Requests that came earlier have been waiting for this. */
  serve(handler: Handler): void;
  /** Takes no more connections, and gives requests in flight `graceMs` to finish. */
  drain(graceMs: number): Promise<void>;
}

/** Takes the port before anything slow starts, so that a busy one is reported at once. */
export async function listen({ port, host, limits }: Settings): Promise<Listener> {
  let serve: Listener["serve"] = () => {};
  const handler = new Promise<Handler>((resolve) => {
    serve = resolve;
  });
  const inFlight = new Set<ServerResponse>();
  const options = {
    // A query of the largest size must fit in a URL, where each byte may take three.
    maxHeaderSize: 3 * limits.queryBytes + 16_384,
    // Long enough for a large import over a slow link.
    requestTimeout: 3_600_000,
    headersTimeout: 70_000,
    // Longer than the usual 60 s of proxies, which must be the side that closes.
    keepAliveTimeout: 65_000,
  };
  const server: Server = createServer(options, async (request, response) => {
    if (request.url === "/api/health/live") return sendJson(response, 200, { status: "alive" });
    if (!server.listening) response.setHeader("connection", "close");
    inFlight.add(response);
    response.once("close", () => {
      inFlight.delete(response);
      if (!server.listening && inFlight.size === 0) server.closeAllConnections();
    });
    await (await handler)(request, response);
  });
  await once(server.listen(port, host), "listening").catch((cause: NodeJS.ErrnoException) => {
    throw new Error(explain(cause, host, port), { cause });
  });

  async function drain(graceMs: number): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    for (const response of inFlight) if (!response.headersSent) response.setHeader("connection", "close");
    const deadline = setTimeout(() => server.closeAllConnections(), inFlight.size > 0 ? graceMs : 0);
    await closed;
    clearTimeout(deadline);
  }

  return { server, serve, drain, url: urlOf(host, (server.address() as AddressInfo).port) };
}

function explain({ code }: NodeJS.ErrnoException, host: string, port: number): string {
  if (code === "EADDRINUSE")
    return `Port ${port} on ${host} is already in use. Stop what is using it, or set PORT to another.`;
  if (code === "EACCES") return `This user may not listen on port ${port}. Set PORT to 1024 or above.`;
  return `Cannot listen on ${host} (${code}). Set CAIRN_HOST to an address of this machine.`;
}

function urlOf(host: string, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "localhost" : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}
