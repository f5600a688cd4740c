import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";

test("lists of changes cut every large field, and one memory of the past is whole", async () => {
  const { owner, bank } = await freshBank();
  const long = "word ".repeat(20_000);
  const fields = { value: { long }, summary: long, description: long, metadata: { long } };
  const { id, created_at: at } = await owner.putMemory({ bank, key: "big", ...fields });

  const replies = [
    await owner.listActivity({ bank }),
    await owner.viewPast({ bank, at }),
    await owner.comparePast({ bank, from: "2020-01-01T00:00:00Z" }),
    await owner.rollBack({ bank, memory_id: id, dry_run: true }),
  ];
  for (const reply of replies.map((each) => JSON.stringify(each))) {
    expect(reply).toContain('"is_cut":true');
    expect(reply.length).toBeLessThan(55_000);
  }
  const [{ snapshot }] = (await owner.viewPast({ bank, at, key: "big" })).memories;
  expect(snapshot).toMatchObject({ is_cut: false, contents: fields });
});
