import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { freePort, unprivileged } from "@/lib/testing/postgres";
import { findProgram } from "@/lib/testing/programs";
import { queryOnce } from "./databases";

export const pgBouncerPath = findProgram(["pgbouncer"], ["/usr/sbin"]);

/** PgBouncer in transaction mode, with so few server connections that clients keep swapping them. */
export async function startPgBouncer(databaseUrl: string) {
  const { hostname, port, username, password, pathname } = new URL(databaseUrl);
  const folder = await mkdtemp(join(tmpdir(), "cairn-pgbouncer-"));
  await chmod(folder, 0o755);
  const listenPort = await freePort();
  const config = `[databases]
cairn = host=${hostname} port=${port || 5432} dbname=${pathname.slice(1)} user=${username} ${password && `password=${password}`}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${listenPort}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
`;
  await writeFile(join(folder, "pgbouncer.ini"), config);
  const child = spawn(pgBouncerPath!, [join(folder, "pgbouncer.ini")], {
    ...unprivileged(),
    stdio: "ignore",
  });
  const url = `postgres://${username}@127.0.0.1:${listenPort}/cairn`;
  await vi.waitFor(() => queryOnce(url, "select 1"), { timeout: 20_000 });
  return {
    url,
    async close() {
      child.kill("SIGKILL");
      await rm(folder, { recursive: true });
    },
  };
}

/** Sends each request to the next server in turn. */
export async function startProxy(upstreams: string[]) {
  let turn = 0;
  const server = createServer((incoming, outgoing) => {
    const { method, headers } = incoming;
    const forwarded = request(
      upstreams[turn++ % upstreams.length]! + incoming.url,
      { method, headers },
      (reply) => reply.pipe(outgoing.writeHead(reply.statusCode!, reply.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
