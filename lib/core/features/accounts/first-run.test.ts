import { afterEach, expect, test } from "vitest";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { readSettings } from "@/lib/core/kernel/settings/settings";
import { manualClock, testClient } from "@/lib/testing";
import { openTestCairn, reopenTestCairn } from "@/lib/testing/database";
import { bootstrapAccounts } from "./bootstrap";
import { sessionSecret } from "./session-secret";
import { signInWithPassword } from "./sign-in";

const password = "a long test password";
let cairn: Cairn | undefined;
afterEach(() => cairn?.close());

test("a setup link makes one admin, once, and expires", async () => {
  const clock = manualClock();
  cairn = await openTestCairn({ clock });
  const visitor = testClient(cairn, { type: "anonymous" });
  const newToken = async () => (await bootstrapAccounts(cairn!)).setupPath!.split("token=")[1]!;
  const setUp = (token: string, email: string) => visitor.setUpAdmin({ token, email, password });

  const stale = await newToken();
  clock.advance(25 * 3_600_000);
  await expect(setUp(stale, "late@example.com")).rejects.toMatchObject({ code: "not_found" });

  const [first, second] = [await newToken(), await newToken()];
  await expect(setUp("guess", "eve@example.com")).rejects.toMatchObject({ code: "not_found" });
  await expect(visitor.redeemAccountLink({ token: first, password })).rejects.toMatchObject({
    code: "not_found",
  });
  await expect(
    visitor.setUpAdmin({ token: first, email: "ada@example.com", password: "short" }),
  ).rejects.toThrow(/password must have at least 8/);

  const outcomes = await Promise.allSettled([
    setUp(first, "a@example.com"),
    setUp(first, "b@example.com"),
    setUp(second, "c@example.com"),
  ]);
  const created = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
  expect(created).toMatchObject([{ role: "admin", status: "active" }]);
  expect(await bootstrapAccounts(cairn)).toEqual({ setupPath: null });
  await expect(visitor.readAccountLink({ token: second })).rejects.toMatchObject({ code: "not_found" });
});

test("the settings make one admin and key, however many processes start, and only on an empty database", async () => {
  const key = "k".repeat(32);
  cairn = await openTestCairn({
    env: { CAIRN_INIT_EMAIL: "Ada@Example.com", CAIRN_INIT_PASSWORD: password, CAIRN_INIT_KEY: key },
  });
  const processes = [1, 2, 3].map(() => ({ ...cairn!, resources: new Map() }));
  await Promise.all(processes.map(bootstrapAccounts));
  const secrets = await Promise.all(processes.map(sessionSecret));
  expect(new Set(secrets).size).toBe(1);

  cairn = await reopenTestCairn(cairn, {
    env: { CAIRN_INIT_PASSWORD: "another password", CAIRN_INIT_KEY: "x".repeat(32) },
  });
  await bootstrapAccounts(cairn);
  const admin = testClient(cairn, { type: "key", token: key });
  expect((await admin.listAccounts()).accounts).toMatchObject([{ email: "ada@example.com", role: "admin" }]);
  expect((await admin.listAllKeys()).keys).toMatchObject([{ permissions: ["full"] }]);
  expect(
    await signInWithPassword(cairn, { email: "ada@example.com", password, address: "a" }),
  ).toHaveProperty("id");
  expect(await sessionSecret(cairn)).toBe(secrets[0]);
});

test.each([
  [
    { CAIRN_INIT_EMAIL: "a@example.com", CAIRN_INIT_PASSWORD: password, CAIRN_INIT_KEY: "short" },
    /CAIRN_INIT_KEY.*32/,
  ],
  [{ CAIRN_INIT_EMAIL: "a@example.com" }, /CAIRN_INIT_PASSWORD/],
  [{ CAIRN_INIT_PASSWORD: password }, /CAIRN_INIT_EMAIL/],
  [{ CAIRN_OIDC_ISSUER: "https://id.example.com" }, /CAIRN_OIDC_CLIENT_ID, CAIRN_OIDC_CLIENT_SECRET/],
  [{ CAIRN_PUBLIC_URL: "cairn.example.com" }, /CAIRN_PUBLIC_URL/],
  [{ CAIRN_PUBLIC_URL: "https://example.com/cairn" }, /CAIRN_PUBLIC_URL: expected no path/],
  [{ CAIRN_ALLOWED_HOSTS: "https://example.com" }, /CAIRN_ALLOWED_HOSTS/],
])("the settings %o are refused by name", (env, message) => {
  expect(() => readSettings(env)).toThrow(message);
});
