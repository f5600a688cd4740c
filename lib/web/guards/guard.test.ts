import { once } from "node:events";
import { createServer, type IncomingMessage, request } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { readSettings } from "@/lib/core/kernel/settings/settings";
import { createGuard } from "./guard";

/** Sends one request to a guarded server on loopback, which answers with the headers that got through. */
async function send(headers: Record<string, string>, { env = {}, method = "GET" } = {}) {
  const guard = createGuard({ settings: readSettings(env) }, { dev: false });
  const server = createServer((req, res) => guard(req, res) && res.end(JSON.stringify(req.headers)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const sent = request({
    host: "127.0.0.1",
    port,
    method,
    agent: false,
    headers: { host: "localhost:3000", ...headers },
  });
  const [response] = (await once(sent.end(), "response")) as [IncomingMessage];
  const body = (await json(response)) as Record<string, string>;
  server.close();
  return { status: response.statusCode, headers: response.headers, body };
}

test.each([
  ["localhost:3000", {}, 200],
  ["127.0.0.1:8080", {}, 200],
  ["[::1]:3000", {}, 200],
  ["rebound.example", {}, 403],
  ["localhost.rebound.example", {}, 403],
  ["localhost@rebound.example", {}, 403],
  ["localhost:99999", {}, 403],
  ["cairn:3000", {}, 403],
  ["cairn:3000", { CAIRN_HOST: "0.0.0.0" }, 200],
  ["rebound.example", { CAIRN_HOST: "0.0.0.0" }, 403],
  ["Cairn.example.com", { CAIRN_PUBLIC_URL: "https://cairn.example.com" }, 200],
  ["a.example.org", { CAIRN_ALLOWED_HOSTS: "x.example, *.example.org" }, 200],
  ["badexample.org", { CAIRN_ALLOWED_HOSTS: "*.example.org" }, 403],
])("Host %s with %o gives %i", async (host, env, status) => {
  expect((await send({ host }, { env })).status).toBe(status);
});

test("a forwarded host is checked too, and does not excuse the real one", async () => {
  expect((await send({ "x-forwarded-host": "rebound.example" })).status).toBe(403);
  expect((await send({ host: "rebound.example", "x-forwarded-host": "localhost" })).status).toBe(403);
});

test.each([
  [{}, 200],
  [{ origin: "http://localhost:3000" }, 200],
  [{ origin: "http://localhost:8000" }, 403],
  [{ origin: "null" }, 403],
  [{ "sec-fetch-site": "same-site" }, 403],
  [{ origin: "https://other.example", authorization: "Basic dXNlcg==" }, 403],
  [{ origin: "https://other.example", authorization: "Bearer key" }, 200],
])("a POST with %o gives %i", async (headers, status) => {
  expect((await send(headers, { method: "POST" })).status).toBe(status);
});

test("each reply allows only scripts with its own nonce", async () => {
  const [first, second] = [
    await send({ "content-security-policy": "script-src 'nonce-mine'" }),
    await send({}),
  ];
  const policy = first.headers["content-security-policy"];
  expect(policy).toMatch(/script-src 'self' 'nonce-[\w+/=]{24}' 'strict-dynamic';.*frame-ancestors 'none'/);
  expect(first.body["content-security-policy"]).toBe(policy);
  expect(second.headers["content-security-policy"]).not.toBe(policy);
  expect(first.headers).not.toHaveProperty("strict-transport-security");
});

test.each([
  [
    { "x-forwarded-proto": "https", "x-forwarded-host": "cairn.example.com" },
    { CAIRN_ALLOWED_HOSTS: "cairn.example.com" },
  ],
  [{ host: "cairn.example.com" }, { CAIRN_PUBLIC_URL: "https://cairn.example.com" }],
])("behind a TLS proxy that sends %o, the app sees the public origin", async (headers, env) => {
  const reply = await send({ ...headers, origin: "https://cairn.example.com" }, { env, method: "POST" });
  expect(reply.body).toMatchObject({ "x-forwarded-proto": "https", "x-forwarded-host": "cairn.example.com" });
  expect(reply.headers["strict-transport-security"]).toBeDefined();
});

test("a client cannot choose the address that its attempts count against", async () => {
  const headers = { "x-forwarded-for": "192.0.2.66, 192.0.2.1", "x-cairn-client-address": "192.0.2.66" };
  expect((await send(headers)).body["x-cairn-client-address"]).toBe("127.0.0.1");
  expect((await send(headers, { env: { CAIRN_TRUSTED_PROXIES: "1" } })).body["x-cairn-client-address"]).toBe(
    "192.0.2.1",
  );
});
