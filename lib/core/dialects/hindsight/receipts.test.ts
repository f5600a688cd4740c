import { expect, onTestFinished, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";

test("a primer's receipt is pending until its job has run", async () => {
  const cairn = await openTestCairn();
  onTestFinished(cairn.close);
  const { owner, bank } = await freshBank({ cairn });
  const create = { summary: "Team", tags: [], metadata: { source_query: "Who is on the team?" } };
  const { receipt_id: id } = await owner.writeQueryPrimer({ bank, key: "team", create });

  expect(await owner.getReceipt({ bank, id })).toEqual({ status: "pending" });
  await drainJobs(cairn);
  expect(await owner.getReceipt({ bank, id })).toEqual({ status: "completed" });
  expect(await owner.getReceipt({ bank, id: bank })).toEqual({ status: "not_found" });
});
