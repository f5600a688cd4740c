import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { freshAccount, manualClock, testClient } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { issueResetLink } from "./reset-link";
import { signInWithPassword, signInWithVerifiedEmails } from "./sign-in";

const PASSWORD = "a long test password";
const HOUR_MS = 3_600_000;
const clock = manualClock();
let cairn: Cairn;
let admin: Awaited<ReturnType<typeof freshAccount>>;

beforeAll(async () => {
  cairn = await openTestCairn({ clock });
  admin = await freshAccount({ cairn, role: "admin" });
});
afterAll(() => cairn.close());

const tokenOf = (path: string) => path.split("token=")[1]!;
const redeem = (path: string, password = PASSWORD) =>
  admin.anonymous.redeemAccountLink({ token: tokenOf(path), password });
const invite = (role: "admin" | "member" = "member") =>
  admin.owner.inviteAccount({ email: `${randomUUID()}@example.com`, role });
const join = async (role?: "admin") => redeem((await invite(role)).path);

async function signIn(email: string, password = PASSWORD, address = "192.0.2.1") {
  return testClient(cairn, {
    type: "account",
    ...(await signInWithPassword(cairn, { email, password, address })),
  });
}

describe("invites", () => {
  test("a link works once, and neither it nor the password is stored", async () => {
    const { account, path } = await invite();
    expect(account).toMatchObject({ status: "invited", has_password: false });
    await expect(signIn(account.email, "")).rejects.toMatchObject({ code: "unauthorized" });
    expect(
      JSON.stringify((await cairn.database.pool.query("select * from account_links")).rows),
    ).not.toContain(tokenOf(path));

    const outcomes = await Promise.allSettled([redeem(path), redeem(path)]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    const { rows } = await cairn.database.pool.query("select password_hash from accounts where id = $1", [
      account.id,
    ]);
    expect(rows[0].password_hash).toMatch(/^\$scrypt\$ln=15,r=8,p=3\$/);
    expect(await (await signIn(` ${account.email.toUpperCase()} `)).getOwnAccount()).toMatchObject({
      status: "active",
    });
  });

  test("a link ends when replaced, disabled or a week old", async () => {
    const [replaced, disabled, old] = [await invite(), await invite(), await invite()];
    const replacement = await admin.owner.inviteAccount({ email: replaced.account.email });
    await admin.owner.updateAccount({ id: disabled.account.id, disabled: true });
    for (const { path } of [replaced, disabled])
      await expect(redeem(path)).rejects.toMatchObject({ code: "not_found" });
    await redeem(replacement.path);
    clock.advance(7 * 24 * HOUR_MS);
    await expect(redeem(old.path)).rejects.toMatchObject({ code: "not_found" });
  });

  test("an admin cannot get a link to an account that has joined", async () => {
    await expect(admin.owner.inviteAccount({ email: (await join()).email })).rejects.toMatchObject({
      code: "conflict",
    });
  });

  test("members and limited keys cannot manage accounts", async () => {
    const member = await freshAccount({ cairn });
    const limited = await admin.newKey({ permissions: ["full"], user: "alice" });
    for (const client of [
      member.owner,
      (await member.newKey({ permissions: ["full"] })).agent,
      limited.agent,
    ]) {
      await expect(client.listAccounts()).rejects.toMatchObject({ code: "forbidden" });
      await expect(client.inviteAccount({ email: "x@example.com" })).rejects.toMatchObject({
        code: "forbidden",
      });
      await expect(client.updateAccount({ id: member.account.id, role: "admin" })).rejects.toMatchObject({
        code: "forbidden",
      });
    }
  });

  test("the list pages through every account", async () => {
    const first = await admin.owner.listAccounts({ limit: 2 });
    const rest = await admin.owner.listAccounts({ cursor: first.next_cursor! });
    expect([...first.accounts, ...rest.accounts]).toEqual((await admin.owner.listAccounts()).accounts);
  });
});

describe("admins", () => {
  test("the last one stays, and an invited one does not count", async () => {
    await invite("admin");
    for (const change of [{ role: "member" }, { disabled: true }] as const) {
      await expect(admin.owner.updateAccount({ id: admin.account.id, ...change })).rejects.toThrow(
        /last admin/,
      );
    }
  });

  test("of two who demote each other at once, one remains", async () => {
    const other = await freshAccount({ cairn, role: "admin" });
    const [mine, theirs] = await Promise.allSettled([
      admin.owner.updateAccount({ id: other.account.id, role: "member" }),
      other.owner.updateAccount({ id: admin.account.id, role: "member" }),
    ]);
    expect(mine.status).not.toBe(theirs.status);
    if (theirs.status === "fulfilled") admin = other;
  });

  test("disabling stops sign-ins and keys; enabling brings back only the keys", async () => {
    const { id, email } = await join();
    const session = await signIn(email);
    const agent = testClient(cairn, { type: "key", token: (await session.createKey({ name: "agent" })).key });

    await admin.owner.updateAccount({ id, disabled: true });
    await expect(agent.listBanks()).rejects.toMatchObject({ code: "unauthorized" });
    await expect(signIn(email)).rejects.toThrow(/disabled/);
    await expect(signInWithVerifiedEmails(cairn, "oidc", [email])).rejects.toThrow(/disabled/);

    await admin.owner.updateAccount({ id, disabled: false });
    await expect(session.getOwnAccount()).rejects.toMatchObject({ code: "unauthorized" });
    expect(await agent.listBanks()).toMatchObject({ banks: [] });
  });
});

describe("passwords", () => {
  test("a change needs the current one and ends every sign-in, even within one millisecond", async () => {
    const { email } = await join();
    const [laptop, phone] = [await signIn(email), await signIn(email)];
    const new_password = "caf\u00e9 au lait\u0000";
    await expect(laptop.changePassword({ new_password })).rejects.toThrow(/current password is wrong/);
    await laptop.changePassword({ current_password: PASSWORD, new_password });

    await expect(phone.getOwnAccount()).rejects.toMatchObject({ code: "unauthorized" });
    await expect(signIn(email)).rejects.toMatchObject({ code: "unauthorized" });
    const again = await signIn(email, "cafe\u0301 au lait\u0000");
    await again.signOutEverywhere();
    await expect(again.getOwnAccount()).rejects.toMatchObject({ code: "unauthorized" });
  });

  test("guesses sent together are cut off, for that address alone, until the wait is over", async () => {
    const { email } = await join();
    const refusals = await Promise.all(
      Array.from({ length: 14 }, () => signIn(email, "wrong").catch((error) => error)),
    );
    expect(refusals.filter(({ code }) => code === "unauthorized")).toHaveLength(8);
    await expect(signIn(email)).rejects.toMatchObject({ code: "rate_limited", details: { retry_after: 60 } });
    await signIn(email, PASSWORD, "192.0.2.2");
    clock.advance(60_000);
    await signIn(email);
  });

  test("an unknown or malformed email gets the same answer as a wrong password", async () => {
    for (const email of [(await join()).email, "nobody@example.com", "a\u0000b", ""]) {
      await expect(signIn(email, "wrong")).rejects.toThrow("The email or password is wrong.");
    }
  });

  test("a reset link lets a locked-out person in at once, and ends other sign-ins", async () => {
    const { email } = await join();
    const session = await signIn(email);
    await Promise.allSettled(Array.from({ length: 8 }, () => signIn(email, "wrong")));
    await expect(signIn(email)).rejects.toMatchObject({ code: "rate_limited" });

    await redeem(await issueResetLink(cairn, email), "a brand new password");
    await signIn(email, "a brand new password");
    await expect(session.getOwnAccount()).rejects.toMatchObject({ code: "unauthorized" });
    await expect(issueResetLink(cairn, "nobody@example.com")).rejects.toThrow(admin.account.email);
  });
});

test("a provider signs in invited accounts only, and uses up the invite", async () => {
  const { account, path } = await admin.owner.inviteAccount({ email: "kim@example.com" });
  // The Kelvin sign lower-cases to an ASCII k.
  for (const emails of [[], ["stranger@example.com"], ["\u212Aim@example.com"]]) {
    await expect(signInWithVerifiedEmails(cairn, "oidc", emails)).rejects.toMatchObject({
      code: "not_found",
    });
  }
  const signedIn = await signInWithVerifiedEmails(cairn, "oidc", ["other@example.com", "Kim@example.com"]);
  expect(signedIn.id).toBe(account.id);
  await expect(redeem(path)).rejects.toMatchObject({ code: "not_found" });

  await testClient(cairn, { type: "account", ...signedIn }).changePassword({ new_password: PASSWORD });
  await signIn(account.email);
});
