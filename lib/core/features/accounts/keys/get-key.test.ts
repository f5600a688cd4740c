import { expect, test } from "vitest";
import { freshAccount, freshBank } from "@/lib/testing";

test("a key is read by its owner, and not by a stranger or a key of less reach", async () => {
  const { owner, bank, newKey } = await freshBank();
  const { key: _secret, ...wide } = await owner.createKey({ name: "wide" });
  expect(await owner.getKey({ id: wide.id })).toEqual(wide);

  const { agent } = await newKey({ permissions: ["key:manage"], banks: [bank] });
  for (const other of [agent, (await freshAccount()).owner])
    await expect(other.getKey({ id: wide.id })).rejects.toMatchObject({ code: "not_found" });
});
