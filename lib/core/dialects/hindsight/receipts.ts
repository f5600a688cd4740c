import * as contract from "@/lib/contract/documents";
import { progressOfJobAbout } from "@/lib/core/kernel/jobs/pending";
import { implement } from "@/lib/core/kernel/request/implement";
import { findReceipt } from "@/lib/core/kernel/request/receipts";

export const getReceipt = implement(contract.getReceipt, async (ctx, { id }) => {
  const receipt = await findReceipt(ctx, id);
  if (!receipt) return { status: "not_found" as const };
  if (!receipt.primer_id) return { status: "completed" as const };
  return { status: await progressOfJobAbout(ctx, receipt.primer_id) };
});
