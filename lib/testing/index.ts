import { randomUUID } from "node:crypto";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { buildClient, type InputOf, type WholeClient } from "@/lib/contract";
import { run } from "@/lib/core/assemble/run";
import type { Caller, Credential } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { accounts } from "@/lib/db/schema/accounts";
import { createApi } from "@/lib/web/api";
import { asWork } from "./bank-naming";
import { openTestCairn } from "./database";

let shared: Promise<Cairn> | undefined;

/** One instance for all of a worker's tests, which stay apart by using accounts of their own. */
export function sharedCairn() {
  shared ??= openTestCairn();
  return shared;
}

/** Calls operations through the runner, and checks each reply against its declared output. */
export function testClient(cairn: Cairn, credential: Credential, extra: Partial<Caller> = {}): WholeClient {
  return buildClient(async (declaration, input, { idempotencyKey, runId }) => {
    const surface = credential.type === "account" ? "dashboard" : "rest";
    const caller: Caller = { credential, surface, idempotencyKey, runId, ...extra };
    const reply = JSON.parse(
      JSON.stringify(
        await asWork(declaration.name, () =>
          run(cairn, caller, declaration, input as Record<string, unknown>),
        ),
      ),
    );
    declaration.output.parse(reply);
    return reply;
  });
}

export async function freshAccount(options: { cairn?: Cairn; role?: "admin" | "member" } = {}) {
  const cairn = options.cairn ?? (await sharedCairn());
  const id = randomUUID();
  const account = {
    id,
    email: `${id}@example.com`,
    name: `Person ${id.slice(0, 4)}`,
    role: options.role ?? "member",
  };
  await cairn.database.db.insert(accounts).values({ ...account, created_at: cairn.clock() });
  const owner = testClient(cairn, { type: "account", id });

  /** A key of this account, by default one that reads and writes, and a client that uses it. */
  async function newKey(input: Partial<InputOf<"createKey">> = {}) {
    const key = await owner.createKey({
      name: "agent",
      permissions: ["memory:read", "memory:write"],
      ...input,
    });
    return { id: key.id, token: key.key, agent: testClient(cairn, { type: "key", token: key.key }) };
  }
  return { cairn, account, owner, newKey, anonymous: testClient(cairn, { type: "anonymous" }) };
}

export async function freshBank(options: Parameters<typeof freshAccount>[0] & { name?: string } = {}) {
  const fixture = await freshAccount(options);
  return { ...fixture, bank: (await fixture.owner.createBank({ name: options.name ?? "notes" })).id };
}

/** The agents' API on a free loopback port, without the dashboard. */
export async function serveApi(cairn: Cairn) {
  const server = serve({
    fetch: createApi(cairn).fetch,
    hostname: "127.0.0.1",
    port: 0,
    overrideGlobalObjects: false,
  });
  await new Promise((resolve) => server.once("listening", resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  /** A string body is sent as it is, and anything else as JSON. */
  async function request(
    method: string,
    path: string,
    { token, body, headers }: { token?: string; body?: unknown; headers?: Record<string, string> } = {},
  ) {
    const response = await fetch(url + path, {
      method,
      headers: {
        ...(token ? { authorization: `Bearer ${token}` } : {}),
        "content-type": "application/json",
        ...headers,
      },
      body: body === undefined || typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined };
  }

  function close() {
    if ("closeAllConnections" in server) server.closeAllConnections();
    return new Promise<void>((resolve) => server.close(() => resolve()));
  }
  return { url, request, close };
}

/** A clock that a test moves by hand. */
export function manualClock(start = "2026-03-01T00:00:00Z") {
  let now = Date.parse(start);
  return Object.assign(() => new Date(now), {
    advance(ms: number) {
      now += ms;
    },
  });
}

/** The same database as a second server process would see it: with none of this one's caches or queues. */
export function otherProcess(cairn: Cairn): Cairn {
  return { ...cairn, resources: new Map() };
}
