import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { encode } from "next-auth/jwt";
import { expect, test } from "vitest";
import { sessionSecret } from "@/lib/core/features/accounts/session-secret";
import { freshBank, serveApi } from "@/lib/testing";
import { gitHubProfile } from "./providers";
import { returnPath } from "./return-path";
import { sessionCookieName } from "./session-cookie";

test("the API takes a sign-in cookie only if it is genuine, current and from our own pages", async () => {
  const { cairn, account, bank, owner } = await freshBank();
  const secret = await sessionSecret(cairn);
  const api = await serveApi(cairn);
  const token = { sub: account.id, signed_in_at: new Date(Date.now() - 1_000).toISOString() };

  async function status(signing: { secret?: string; maxAge?: number }, headers = {}) {
    const cookie = `theme=dark; ${sessionCookieName(secret, false)}=${await encode({ token, secret, ...signing })}`;
    const options = { body: { value: 1 }, headers: { cookie, ...headers } };
    return (await api.request("PUT", `/api/v1/banks/${bank}/keys/a`, options)).status;
  }
  try {
    expect(await status({}, { origin: api.url })).toBe(200);
    expect(await status({}, { origin: "http://127.0.0.1:1" })).toBe(401);
    expect(await status({}, { "sec-fetch-site": "cross-site" })).toBe(401);
    expect(await status({ secret: "another instance's secret" })).toBe(401);
    expect(await status({ maxAge: -60 })).toBe(401);
    await owner.signOutEverywhere();
    expect(await status({})).toBe(401);
  } finally {
    await api.close();
  }
});

test("only GitHub's verified emails count, the primary one first", async () => {
  const emails = [
    { email: "claimed@example.com", verified: false, primary: false },
    { email: "work@example.com", verified: true, primary: false },
    { email: "home@example.com", verified: true, primary: true },
  ];
  const github = createServer(({ url }, response) => {
    response.end(JSON.stringify(url === "/user" ? { id: 7, email: "claimed@example.com" } : emails));
  });
  await once(github.listen(0, "127.0.0.1"), "listening");
  const profile = await gitHubProfile("token", `http://127.0.0.1:${(github.address() as AddressInfo).port}`);
  github.close();
  expect(profile).toEqual({ sub: "7", verified_emails: ["home@example.com", "work@example.com"] });
});

test("signing in returns only to a page of this server", () => {
  expect(returnPath("/banks/1?q=a%20b")).toBe("/banks/1?q=a%20b");
  const elsewhere = [
    "//a.example",
    "/\\a.example",
    "/\t/a.example",
    "/.//a.example",
    "https://a.example",
    "javascript:1",
    "/sign-in",
    ["/keys"],
  ];
  for (const asked of elsewhere) expect(returnPath(asked)).toBe("/");
});
