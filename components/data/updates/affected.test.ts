import { expect, test } from "vitest";
import { isAffected } from "./affected";

const [here, elsewhere] = [crypto.randomUUID(), crypto.randomUUID()];

test.each([
  [["previewMemories", { bank: here }, "pages"], "memories", true],
  [["previewMemories", { bank: elsewhere }, "pages"], "memories", false],
  [["previewMemories", { bank: "by-name" }], "memories", true],
  [["previewMemories", { bank: here }], "jobs", false],
  [["previewMemories", { bank: elsewhere }], "everything", true],
  [["listTraces", { bank_id: elsewhere }], "traces", false],
  [["previewRecall", { banks: [elsewhere, here] }], "memories", true],
  [["listBanks", {}], "memories", false],
  [["listBanks", { counts: true }], "memories", true],
  [["notListed", { bank: here }], "findings", true],
  [["notListed", { bank: elsewhere }], "findings", false],
  [["notListed", {}], "proposals", true],
  [["notListed", {}], "server", false],
])("%j after a change to %s: %s", (queryKey, kind, expected) => {
  expect(isAffected(queryKey, { kind, bank: here })).toBe(expected);
});
