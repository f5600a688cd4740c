import { expect, test } from "vitest";
import type { InputOf } from "@/lib/contract";
import { bankWith, numbered } from "@/lib/testing/recall";

test("why not names the filter, rank or budget that kept a memory out", async () => {
  const { owner, bank, idOf, newKey } = await bankWith(
    {
      ...numbered(40, (n) => `deploy deploy step${n}`),
      copy: { value: "deploy deploy step39", priority: 1 },
      best: "deploy rollback plan",
      loose: "a long note that mentions deploy once among many other words",
      unrelated: "lunch menu",
      archived: { value: "deploy", is_archived: true },
      expired: { value: "deploy", expires_at: "2020-01-01T00:00:00Z" },
      sensitive: { value: "deploy", is_sensitive: true },
      branch: { value: "deploy", tags: ["branch:a"] },
    },
    { name: "project-x" },
  );
  const primer = await owner.putPrimer({ bank, key: "rules", content: "deploy carefully" });
  const elsewhere = await owner.createBank({ name: "elsewhere" });
  const cases: [string, InputOf<"recall">, string][] = [
    ["best", { query: "rollback" }, "recalled"],
    ["best", { query: "rollback", max_tokens: 155 }, "truncated"],
    ["n30", { max_tokens: 200 }, "cap"],
    ["copy", { limit: 50 }, "repeated"],
    ["best", { query: "plan a holiday in Portugal" }, "unrelated"],
    ["n0", {}, "limit"],
    ["loose", { budget: "low" }, "budget"],
    ["loose", { query: "deploy rollback plan" }, "weak"],
    ["unrelated", {}, "no_match"],
    ["archived", {}, "archived"],
    ["expired", {}, "expired"],
    ["sensitive", {}, "sensitive"],
    ["branch", {}, "tags"],
    ["best", { tier: "working" }, "tier"],
    ["best", { before: "2020-01-01T00:00:00Z" }, "time"],
    ["best", { banks: [elsewhere.id] }, "bank"],
    ["rules", {}, "primer"],
    ["rules", { primers: ["rules"] }, "recalled"],
  ];
  for (const [key, request, reason] of cases) {
    const memory = { bank, id: key === "rules" ? primer.id : idOf(key) };
    expect(
      await owner.explainRecall({ banks: [bank], query: "deploy", ...request, memory }),
      key,
    ).toMatchObject({ reason });
  }

  const { agent } = await newKey();
  const hidden = agent.explainRecall({
    banks: [bank],
    query: "deploy",
    memory: { bank, id: idOf("sensitive") },
  });
  await expect(hidden).rejects.toMatchObject({ code: "not_found" });
});
