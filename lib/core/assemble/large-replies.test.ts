import { expect, test } from "vitest";
import { PAGE_BYTES } from "@/lib/core/kernel/request/paging";
import { freshBank } from "@/lib/testing";

// Mostly spaces, so that indexing it costs little.
const large = "tea".padEnd(1_000_000);

test("a note that would supersede many large memories names them all, and cuts the later ones", async () => {
  const { owner, bank } = await freshBank();
  const values = [...Array(18).fill(large), "123", { a: 1 }, null];
  const { memories } = await owner.writeMemories({ bank, memories: values.map((value) => ({ value })) });
  await owner.saveNote({ bank, body: "Coffee", status: "pending", supersedes: memories.map(({ id }) => id) });

  const [{ replaces }] = (await owner.listProposals({})).proposals;
  expect(replaces.map(({ id }) => id)).toEqual(memories.map(({ id }) => id));
  expect(replaces.filter(({ is_cut }) => is_cut).map(({ value }) => value.length)).toEqual([1001]);
  expect(replaces.slice(18).map(({ value }) => value)).toEqual(values.slice(18));
});

test("a pair of duplicates shows only the start of a long summary", async () => {
  const { owner, bank } = await freshBank();
  const twin = { value: "Ada drinks green tea every morning", summary: large };
  await owner.writeMemories({ bank, memories: [twin, twin] });
  const { pairs } = await owner.findDuplicates({ bank });
  expect(pairs.flatMap(({ older, newer }) => [older.summary.length, newer.summary.length])).toEqual([
    8000, 8000,
  ]);
});

test("a plan that is too large for one reply goes on at an offset", async () => {
  const { cairn, owner, bank } = await freshBank();
  const plan = { bank, plan_key: "plan" };
  const tasks = Array.from({ length: 20 }, (_, n) => ({ key: `t${n}`, description: "Work" }));
  await owner.createTaskGraph({ ...plan, plan_summary: "Large", tasks });
  // A worker's name is the cheapest way to make a task large, and no operation takes one this long.
  await cairn.database.pool.query("update task_states set worker = $1 where bank_id = $2", [large, bank]);

  const first = await owner.getTaskGraph(plan);
  const rest = await owner.getTaskGraph({ ...plan, offset: first.next_offset });
  expect(JSON.stringify(first).length).toBeLessThan(PAGE_BYTES + 2 * large.length);
  expect([...first.tasks, ...rest.tasks].map(({ key }) => key)).toEqual(
    tasks.map(({ key }) => `plan/${key}`),
  );
  expect(rest.next_offset).toBeUndefined();
});

test("a small request whose dependencies would make a huge plan is refused", async () => {
  const { owner, bank } = await freshBank();
  const keys = Array.from({ length: 400 }, (_, n) => `${n}`);
  const tasks = keys.map((key, n) => ({ key, description: "Work", depends_on: keys.slice(0, n) }));
  await expect(
    owner.createTaskGraph({ bank, plan_key: "p".repeat(500), plan_summary: "Large", tasks }),
  ).rejects.toMatchObject({ code: "too_large" });
});
