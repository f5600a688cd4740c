import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";

const value = "-".repeat(1024 * 1024);

test("a small batch that would get a huge reply is refused before any change", async () => {
  const { owner, bank } = await freshBank();
  const repeats = Array.from({ length: 520 }, () => ({ key: "big", priority: 90 }));
  const refusal = { code: "too_large", message: expect.stringContaining("nothing was changed") };
  await expect(
    owner.writeMemories({ bank, memories: [{ key: "big", value }, ...repeats] }),
  ).rejects.toMatchObject(refusal);
  await owner.putMemory({ bank, key: "big", value, if_version: 0 });
  await expect(owner.writeMemories({ bank, memories: repeats })).rejects.toMatchObject(refusal);
  expect((await owner.getMemoryByKey({ bank, key: "big" })).priority).toBe(50);
  expect((await owner.writeMemories({ bank, memories: repeats.slice(0, 3) })).memories).toHaveLength(3);
});

test("a bulk change is refused likewise", async () => {
  const { cairn, owner, bank } = await freshBank();
  const { memories } = await owner.writeMemories({
    bank,
    memories: [1, 2, 3].map(() => ({ value: "-".repeat(1000) })),
  });
  const limits = { ...cairn.settings.limits, replyBytes: 2500 };
  const strict = await freshBank({ cairn: { ...cairn, settings: { ...cairn.settings, limits } } });
  await owner.shareBank({ bank, email: strict.account.email, role: "writer" });
  const changes = memories.map(({ id }) => ({ id, priority: 90 }));
  await expect(strict.owner.updateMemories({ bank, memories: changes })).rejects.toMatchObject({
    code: "too_large",
  });
  expect((await strict.owner.updateMemories({ bank, memories: changes.slice(1) })).memories).toHaveLength(2);
});
