import { expect, test } from "vitest";
import type { InputOf } from "@/lib/contract";
import { freshBank } from "@/lib/testing";

async function project() {
  const fixture = await freshBank({ name: "project-shop" });
  const { agent } = await fixture.newKey({ protect_history: true });
  const banks = [fixture.bank];
  const remember = (content: string, more: Partial<InputOf<"remember">> = {}) =>
    agent.remember({ banks, content, ...more });
  const recalled = async (tags: string[] = []) =>
    (await agent.recall({ banks, query: "use npm pnpm", tags })).results.map(({ text }) => text);
  return { ...fixture, agent, remember, recalled };
}

test("what was replaced can be said again, and each step can be rolled back", async () => {
  const { owner, bank, remember, recalled } = await project();
  const npm = await remember("We use npm", { run_id: "one" });
  const pnpm = await remember("We use pnpm", { run_id: "two", replaces: [npm.key!] });
  expect([pnpm.similar, await recalled()]).toEqual([[], ["We use pnpm"]]);

  const again = await remember("We use npm", { run_id: "three" });
  expect(again.key).not.toBe(npm.key);
  expect(again.similar).toMatchObject([{ key: pnpm.key, text: "We use pnpm", may_be_outdated: true }]);
  expect((await recalled())[0]).toBe("We use npm");
  await owner.rollBack({ bank, run_id: "three" });
  await owner.rollBack({ bank, run_id: "two" });
  expect(await recalled()).toEqual(["We use npm"]);
});

test("a text is stored once while it is current, for each set of tags", async () => {
  const { owner, bank, remember } = await project();
  const first = await remember("We use npm", { run_id: "one" });
  expect(await remember(" We use npm ", { run_id: "two" })).toMatchObject({
    saved: true,
    key: first.key,
    similar: [],
  });
  expect((await remember("We use npm", { tags: ["source:chat"] })).key).not.toBe(first.key);

  // No job has run, so nothing is stored that says that pnpm came between.
  await remember("We use pnpm");
  const again = await remember("We use npm");
  expect(again.key).not.toBe(first.key);
  expect((await remember("We use npm")).key).toBe(again.key);
  await owner.updateMemory({ bank, id: again.memories[0].id, ttl_ms: 60_000 });
  expect((await remember("We use npm")).key).not.toBe(again.key);
});

test("an agent that sees what it has replaced and says so is left with one memory", async () => {
  const { remember, recalled } = await project();
  await remember("The project uses npm as its package manager");
  await remember("Icons come from the Lucide set");
  const { similar } = await remember("Switched to pnpm workspaces");
  expect(similar).toMatchObject([
    { text: "The project uses npm as its package manager", memory_at: expect.any(String) },
  ]);
  const replacing = { replaces: [similar[0].key] };
  const { key } = await remember("Switched to pnpm workspaces", replacing);
  expect((await remember("Switched to pnpm workspaces", replacing)).key).toBe(key);
  expect(await recalled()).toEqual(["Switched to pnpm workspaces"]);
});

test("replacing a locked memory waits for a person, and an unknown key saves nothing", async () => {
  const { owner, bank, remember, recalled } = await project();
  await owner.putMemory({ bank, key: "manager", value: "We use npm", is_locked: true });
  await expect(remember("We use pnpm", { replaces: ["manager", "typo"] })).rejects.toMatchObject({
    code: "not_found",
    message: expect.stringContaining('"typo"'),
  });
  const { saved, key, held } = await remember("We use pnpm", { replaces: ["manager"] });
  expect([saved, key, held.length, await recalled()]).toEqual([false, null, 1, ["We use npm"]]);
  await owner.decideProposals({ bank, decision: "accept", proposals: [{ id: held[0].proposal_id }] });
  expect(await recalled()).toEqual(["We use pnpm"]);
});

test("a branch neither sees nor replaces another's memories, and cannot take one from main", async () => {
  const { remember, recalled } = await project();
  const main = await remember("We use npm");
  const other = await remember("We use yarn", { tags: ["branch:other"] });
  const tags = ["branch:next"];
  expect((await remember("We use bun", { tool_tags: ["branch:third"] })).similar).toMatchObject([
    { key: main.key },
  ]);
  await expect(remember("We use pnpm", { tags, replaces: [other.key!] })).rejects.toMatchObject({
    code: "not_found",
  });
  const { warnings } = await remember("We use pnpm", { tags, replaces: [main.key!] });
  expect([warnings?.length, await recalled(), (await recalled(tags))[0]]).toEqual([
    1,
    ["We use npm"],
    "We use pnpm",
  ]);
});

test("similar memories are shown only to a key that may read them", async () => {
  const { owner, bank, remember, newKey } = await project();
  await owner.putMemory({ bank, key: "pay", value: "The salary of Kim is 91000", is_sensitive: true });
  expect((await remember("The salary of Kim is 50000")).similar).toEqual([]);
  const { agent: writer } = await newKey({ permissions: ["memory:propose"] });
  expect((await writer.remember({ banks: [bank], content: "The salary of Kim is 60000" })).similar).toEqual(
    [],
  );
});
