import { describe, expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { jsonLines } from "@/lib/testing/import-samples";
import { transferClient } from "@/lib/testing/transfer";
import { importFile } from "./import-file";

const FILE = jsonLines(
  { key: "city", value: "Lives in Oslo" },
  { value: "Likes tea" },
  { key: "rule", value: "Never deploy on Friday", is_locked: true },
  { key: "old", value: "Lived in Lima", is_archived: true },
);

async function setUp() {
  const { cairn, owner, account, bank } = await freshBank();
  const credential = { type: "account", id: account.id } as const;
  return {
    ...transferClient(cairn, credential, bank),
    owner,
    bank,
    active: async () => (await owner.listMemories({ bank })).memories.map(({ value }) => value).sort(),
    loadOnce: (data: string, idempotencyKey: string, options = {}) =>
      importFile(
        cairn,
        { credential, surface: "library", idempotencyKey },
        { bank, ...options },
        { bytes: [Buffer.from(data)] },
      ),
  };
}

test("importing again after a rollback brings the memories back", async () => {
  const { owner, bank, load, active } = await setUp();
  const { import_id } = await load(FILE);
  const imported = await active();
  expect(imported).toHaveLength(3);
  await owner.rollBack({ bank, request_id: import_id! });
  expect(await active()).toEqual([]);

  expect(await load(FILE)).toMatchObject({ updated: 3, unchanged: 1, skipped: 0 });
  expect(await active()).toEqual(imported);
  expect(await load(FILE)).toMatchObject({ updated: 0, unchanged: 4 });
});

describe("under one Idempotency-Key", () => {
  test("a repeat gets the first report and writes nothing, even after a dry run", async () => {
    const { owner, bank, loadOnce, active } = await setUp();
    await loadOnce(FILE, "first", { dry_run: true });
    const [first, atOnce] = await Promise.all([loadOnce(FILE, "first"), loadOnce(FILE, "first")]);
    await owner.putMemory({ bank, key: "city", value: "Lives in Rome" });
    expect(first).toMatchObject({ created: 4 });
    expect([atOnce, await loadOnce(FILE, "first")]).toEqual([first, first]);
    expect(await active()).toContain("Lives in Rome");
  });

  test("another file is refused", async () => {
    const { loadOnce, active } = await setUp();
    await loadOnce("Likes tea", "first");
    await expect(loadOnce("Likes gin", "first")).rejects.toMatchObject({ code: "conflict" });
    expect(await active()).toEqual(["Likes tea"]);
  });

  test("a repeat quotes nothing that was deleted since", async () => {
    const { owner, bank, loadOnce, active } = await setUp();
    await loadOnce(FILE, "first");
    await owner.deleteMemory({ bank, id: (await owner.getMemoryByKey({ bank, key: "city" })).id });
    const repeat = await loadOnce(FILE, "first").catch((error) => error.toJSON());
    expect(JSON.stringify(repeat)).not.toContain("Oslo");
    expect(await active()).not.toContain("Lives in Oslo");
  });
});
