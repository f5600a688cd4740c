import { expect, test } from "vitest";
import { bankWith } from "@/lib/testing/recall";

test("primers come first and unchanged, by bank and then by key, whatever the query", async () => {
  const { owner, bank } = await bankWith({ a: "tea is good", b: "coffee is good" });
  await owner.putPrimer({ bank, key: "style", content: "Be brief.\n  Use <b>tea</b>." });
  await owner.putPrimer({ bank, key: "arch", content: "One process." });
  await owner.putPrimer({ bank, key: "empty", content: " " });
  await owner.putPrimer({ bank: "team", key: "style", content: "Be kind." });
  const request = { banks: ["team", bank], primers: ["style", "empty", "a", "arch"] };

  const alone = await owner.recall(request);
  const prefix = alone.block.replace("\n</memory_context>", "");
  expect(prefix).toMatch(
    /primers\n\n### style \(team\)\nBe kind.\n\n### style \(notes\)\nBe brief.\n {2}Use <b>tea<\/b>.\n\n### arch \(notes\)\nOne process.$/,
  );
  expect(alone.notes).toHaveLength(2);
  for (const query of ["tea", "coffee"]) {
    const { block, results } = await owner.recall({ ...request, query });
    expect(block.startsWith(`${prefix}\n\n## Recalled memories`)).toBe(true);
    expect(results).toHaveLength(1);
  }
});

test("a primer keeps its history, leaves when archived, and never takes over a memory's key", async () => {
  const { owner, bank } = await bankWith({ city: "Oslo" });
  await owner.putPrimer({ bank, key: "style", content: "First" });
  const { id, version } = await owner.putPrimer({ bank, key: "style", content: "Second" });
  expect(version).toBe(2);
  expect((await owner.listPrimers({ bank })).primers).toMatchObject([{ key: "style", value: "Second" }]);

  await owner.updateMemory({ bank, id, is_archived: true });
  expect((await owner.recall({ banks: [bank], primers: ["style"] })).block).toBe("");
  await expect(owner.putPrimer({ bank, key: "city", content: "x" })).rejects.toMatchObject({
    code: "conflict",
  });
});
