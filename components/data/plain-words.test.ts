import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { OperationError } from "./operation-error";

/** The refusal as the dashboard would get it. */
const refusalOf = (call) =>
  call.then(
    () => expect.unreachable(),
    (error) => new OperationError(error.toJSON()),
  );

test("each faulty field gets plain words, in the message and at the field", async () => {
  const { owner, bank } = await freshBank();
  const error = await refusalOf(
    owner.setRetention({ bank, rules: { working_age_days: 0, summarize_after_messages: 3.5 } }),
  );
  expect(error.message).toBe(
    "The days unchanged for working memories must be more than 0. The number of messages must be a whole number.",
  );
  expect(error.at("rules.working_age_days")).toBe("Must be more than 0.");
  expect(error.at("rules.summarize_after_messages")).toBe("Must be a whole number.");
  expect(error.at("rules.trace_days")).toBeUndefined();
});

test("real refusals lose the API's wording", async () => {
  const { owner, bank, account } = await freshBank();
  const { id } = await owner.putMemory({ bank, key: "a", value: 1 });
  await owner.putMemory({ bank, key: "b", value: 1, parent_key: "a" });
  const gone = crypto.randomUUID();
  const cases = [
    [() => owner.updateMemory({ bank, id, value: 2, if_version: 7 }), /^This memory has changed meanwhile/],
    [() => owner.updateMemory({ bank, id, priority: 1.5 }), /^The priority must be a whole number/],
    [() => owner.updateMemory({ bank, id, parent_key: "b" }), /^The parent would make a cycle/],
    [() => owner.writeMemories({ bank, memories: [{ value: 1, tier: "hot" }] }), /^The tier must be one of/],
    [
      () => owner.writeMemories({ bank, memories: [{ value: 1, memory_at: "x" }] }),
      /^The time it happened must/,
    ],
    [() => owner.getMemory({ bank, id: gone }), /^This memory is gone/],
    [() => owner.getBank({ bank: gone }), /^This bank is gone/],
    [() => owner.shareBank({ bank, email: account.email, role: "reader" }), /^That is the owner's email/],
    [
      () => owner.createKey({ name: "k", permissions: ["memory:read"], expires_at: "2001-01-01T00:00:00Z" }),
      /^The expiry is in the past/,
    ],
    [
      () => owner.createKey({ name: "k".repeat(999), permissions: ["memory:read"] }),
      /^The name must have at most/,
    ],
  ];
  for (const [call, plain] of cases) {
    const { message } = await refusalOf(call());
    expect(message).toMatch(plain);
    expect(message).not.toMatch(/\w_\w|\[\d\]|Too (small|big)|Invalid|[0-9a-f]{8}-/);
  }
});

test.each([
  'The key "parent_key" is in use. Choose another for this plan.',
  "run_id@example.com is the last admin. Make another active account an admin first.",
  "Proposals need an LLM. Set CAIRN_LLM and CAIRN_LLM_MODEL on the server.",
])("people's own words and the names of settings stay: %s", (error) => {
  expect(new OperationError({ code: "conflict", error }).message).toBe(error);
});
