import { expect, test } from "vitest";
import { perform } from "@/lib/core/assemble/perform";
import { freshAccount, freshBank } from "@/lib/testing";
import { MAX_CALLS_PER_ACTION } from "./limits";
import { type Perform, performForBrowser } from "./perform-for-browser";

function browserOf({ cairn, account }: Awaited<ReturnType<typeof freshAccount>>) {
  const caller = { credential: { type: "account", id: account.id }, surface: "dashboard" } as const;
  const signedIn: Perform = (name, input, call) => perform(cairn, { ...caller, ...call }, name, input);
  return (calls: unknown) =>
    performForBrowser(signedIn, typeof calls === "string" ? calls : JSON.stringify(calls));
}

test("calls run in order, one refusal spoils no other, and any JSON survives", async () => {
  const fixture = await freshBank();
  const { bank } = fixture;
  const value = JSON.parse('{"__proto__": {"$ref": "$undefined"}, "none": null}');
  const reply = await browserOf(fixture)([
    { name: "putMemory", input: { bank, key: "k", value: "first" } },
    { name: "putMemory", input: { bank, key: "k", tier: "hot" } },
    { name: "putMemory", input: { bank, key: "k", value } },
    { name: "getMemoryByKey", input: { bank, key: "k" } },
  ]);
  expect(reply).toMatchObject({
    data: [{ ok: true }, { code: "invalid_input" }, { ok: true }, { data: { version: 2 } }],
  });
  expect(JSON.stringify(reply)).toContain('"__proto__":{"$ref":"$undefined"}');
});

test("someone signed out, or a stranger, gets nothing", async () => {
  const { bank, owner } = await freshBank();
  const { id } = await owner.putMemory({ bank, key: "k", value: "private" });
  const calls = [{ name: "getMemory", input: { bank, id } }];
  expect(await performForBrowser(null, JSON.stringify(calls))).toMatchObject({
    ok: false,
    code: "unauthorized",
  });
  expect(await browserOf(await freshAccount())(calls)).toMatchObject({ data: [{ code: "not_found" }] });
});

test.each(["constructor", "nothing", "setUpAdmin", "readAccountLink"])(
  "%s cannot be called",
  async (name) => {
    const reply = await browserOf(await freshAccount())([{ name, input: {} }]);
    expect(reply).toMatchObject({ data: [{ code: "not_found" }] });
  },
);

test("a malformed, oversized or lossy request is refused as a value", async () => {
  const send = browserOf(await freshAccount());
  const tooMany = Array(MAX_CALLS_PER_ACTION + 1).fill({ name: "listBanks", input: {} });
  const lossy = '[{"name": "putMemory", "input": {"value": 12345678901234567890}}]';
  for (const calls of ["{", {}, [null], [{ name: "getBank" }], tooMany, lossy]) {
    expect(await send(calls)).toMatchObject({ ok: false, code: "invalid_input" });
  }
  for (const input of [null, "text", []]) {
    expect(await send([{ name: "getBank", input }])).toMatchObject({ data: [{ code: "invalid_input" }] });
  }
});
