import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { jsonLines, OPENMEMORY_LINES } from "@/lib/testing/import-samples";
import { transferClient } from "@/lib/testing/transfer";

const SHEET =
  "Team notes\nNote;When;Team;Topic;Phone;Key\nWe deploy on Tuesdays;2024-03-15 10:30;ops;deploys;555 0100;x\n";
const MAPPING = ["Note=value", "When=memory_at", "Team=tags", "Topic=tags", "Phone=skip", "Key=extra"];

async function setUp() {
  const { cairn, owner, account, bank } = await freshBank();
  const stored = async () => (await owner.listMemories({ bank })).memories;
  return { ...transferClient(cairn, { type: "account", id: account.id }, bank), stored };
}

test("a table with no known column is refused with its columns, which can then be mapped", async () => {
  const { load, stored } = await setUp();
  const refusal = await load(SHEET, { format: "csv", dry_run: true }).catch((error) => error);
  expect(refusal.details.columns.slice(0, 2)).toEqual([
    { name: "Note", target: "extra", samples: ["We deploy on Tuesdays"] },
    { name: "When", target: "extra", samples: ["2024-03-15 10:30"] },
  ]);

  const report = await load(SHEET, { format: "csv", columns: MAPPING, default_time_zone: "America/Lima" });
  const [memory] = await stored();
  expect(memory).toMatchObject({
    value: "We deploy on Tuesdays",
    memory_at: "2024-03-15T15:30:00.000Z",
    tags: ["ops", "deploys"],
  });
  expect(memory.metadata).toEqual({ Key: "x" });
  expect(JSON.stringify([memory, report])).not.toContain("555");
  expect(report.warnings.map(({ message }) => message)).toContain(
    "A time that names no zone was read as America/Lima time.",
  );
});

test("a mapped column displaces one that has the field's name, in JSON too", async () => {
  const { load, stored } = await setUp();
  await load(jsonLines({ value: 7, a: "Likes tea", "b=c": "secret" }), { columns: ["a=value", "b=c=skip"] });
  const [{ value, metadata }] = await stored();
  expect({ value, metadata }).toEqual({ value: "Likes tea", metadata: { value: 7 } });
});

test.each([
  [["Note=value", "Fone=skip"], /no column "Fone"/],
  [["Note=value", "Team=value"], /"value" is named twice/],
  [["Note=text"], /such as Note=value/],
  [["Note=value", "Team=memory_at"], /line 3: Team: "ops" is not a date/],
])("the mapping %j is refused", async (columns, message) => {
  const { load, stored } = await setUp();
  await expect(load(SHEET, { format: "csv", columns })).rejects.toThrow(message);
  expect(await stored()).toEqual([]);
});

test("the default zone yields to a product that is known to write UTC", async () => {
  const { load, stored } = await setUp();
  await load(OPENMEMORY_LINES, { default_time_zone: "America/Lima" });
  expect((await stored())[0].memory_at).toBe("2024-03-15T10:30:00.000Z");
});
