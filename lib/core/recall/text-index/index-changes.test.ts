import { sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bankWith, numbered } from "@/lib/testing/recall";
import { tracesStored } from "../traces/trace-queue";

test("only the current text is served after an edit, a restore, an archive and a delete", async () => {
  const { owner, bank, idOf, keys, recall } = await bankWith({ home: "lives in Oslo" });
  const id = idOf("home");
  await owner.putMemory({ bank, key: "home", value: "lives in Lima" });
  expect(await keys("Oslo")).toEqual([]);
  expect((await recall("lives")).results).toMatchObject([{ text: "lives in Lima", version: 2 }]);

  await owner.restoreVersion({ bank, id, version: 1 });
  expect([await keys("Oslo"), await keys("Lima")]).toEqual([["home"], []]);
  await owner.updateMemory({ bank, id, is_archived: true });
  expect(await keys("Oslo")).toEqual([]);
  await owner.updateMemory({ bank, id, is_archived: false });
  expect(await keys("Oslo")).toEqual(["home"]);
  await owner.deleteMemory({ bank, id });
  expect(await keys("Oslo")).toEqual([]);
});

test("a permanent delete leaves no text in the index or in the traces that found it", async () => {
  const { owner, bank, cairn, idOf, keys } = await bankWith({
    secret: `${"filler ".repeat(900)}quokka-7731`,
    kept: "more filler",
  });
  const holding = async () => {
    const { rows } = await cairn.database.db.execute<{ source: string }>(sql`
      select 'postings' as source from postings where bank_id = ${bank} and term like '%quokka%' union
      select 'passages' from passages where bank_id = ${bank} and passages::text like '%quokka%' union
      select 'traces' from traces where bank_id = ${bank} and traces::text like '%quokka%' order by 1`);
    return rows.map(({ source }) => source);
  };
  expect(await keys("quokka-7731")).toEqual(["secret"]);
  await tracesStored(cairn);
  expect(await holding()).toEqual(["passages", "postings", "traces"]);
  await owner.deleteMemory({ bank, id: idOf("secret") });
  expect(await holding()).toEqual([]);
  expect(await keys("filler")).toEqual(["kept"]);
});

test("after any run of edits, scores equal those of a bank written afresh", async () => {
  const text = fc
    .array(fc.constantFrom("ash", "birch", "cedar", "elm", "fir"), { minLength: 2, maxLength: 6 })
    .map((words) => words.join(" "));
  const step = fc.record({
    key: fc.constantFrom("k1", "k2", "k3", "k4"),
    value: fc.option(
      fc.oneof(
        text,
        text,
        text.map((words) => `${words} ${"moss. ".repeat(600)}${words}`),
      ),
      { freq: 4 },
    ),
    is_archived: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 14 }), async (steps) => {
      const edited = await bankWith({});
      const final: Record<string, string> = {};
      for (const { key, value, is_archived } of steps) {
        if (value === null) await edited.owner.deleteMemoryByKey({ bank: edited.bank, key });
        else await edited.owner.putMemory({ bank: edited.bank, key, value, is_archived });
        if (value === null || is_archived) delete final[key];
        else final[key] = value;
      }
      const scores = async ({ recall }: typeof edited) =>
        Object.fromEntries(
          (await recall("ash birch elm")).results.map(({ key, signals }) => [key, signals.text]),
        );
      expect(await scores(edited)).toEqual(await scores(await bankWith(final)));
    }),
    { seed: 7, numRuns: 8 },
  );
});

test("a filter applies before the candidate limit, across index blocks", async () => {
  const { owner, bank, keys } = await bankWith({
    first: { value: "a looser note that mentions the deploy only once", tags: ["rare"] },
  });
  for (let batch = 0; batch < 3; batch++) {
    await owner.writeMemories({
      bank,
      memories: Array.from({ length: 700 }, () => ({ value: "deploy deploy", tags: ["common"] })),
    });
  }
  const loose = Object.entries(numbered(2, () => "another looser note that mentions the deploy once"));
  await owner.writeMemories({
    bank,
    memories: loose.map(([key, value]) => ({ key, value, tags: ["rare"] })),
  });
  for (const budget of ["low", "mid", "high"] as const) {
    expect((await keys("deploy", { tags: ["rare"], budget })).sort()).toEqual(["first", "n0", "n1"]);
  }
  const examined = async (budget: "low" | "high") =>
    (await owner.previewRecall({ banks: [bank], query: "deploy", budget })).examined;
  expect([await examined("low"), await examined("high")]).toEqual([30, 500]);
}, 60_000);
