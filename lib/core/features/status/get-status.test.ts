import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";

test("an admin sees the instance's totals grow, and a member sees nothing", async () => {
  const { owner: admin, cairn } = await freshBank({ role: "admin" });
  const before = await admin.getStatus();
  const { owner: member, bank } = await freshBank();
  await member.putMemory({ bank, key: "city", value: "Oslo" });

  const { totals, database } = await admin.getStatus();
  expect(database.engine).toBe(cairn.database.engine);
  expect(totals).toEqual({
    accounts: before.totals.accounts + 1,
    banks: before.totals.banks + 1,
    memories: before.totals.memories + 1,
  });
  await expect(member.getStatus()).rejects.toMatchObject({ code: "forbidden" });
});
