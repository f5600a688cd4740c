import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { freshBank } from "@/lib/testing";

test("times are read as times, whatever parser the embedding program has given pg", async () => {
  const { TIMESTAMPTZ } = pg.types.builtins;
  const usual = pg.types.getTypeParser(TIMESTAMPTZ);
  pg.types.setTypeParser(TIMESTAMPTZ, (text) => text);
  onTestFinished(() => pg.types.setTypeParser(TIMESTAMPTZ, usual));

  const { bank, newKey } = await freshBank();
  const { agent } = await newKey();
  const memory_at = "0001-02-03T04:05:06.007Z";
  await agent.putMemory({ bank, key: "old", value: 1, memory_at });
  expect(await agent.getMemoryByKey({ bank, key: "old" })).toMatchObject({ memory_at });
});
