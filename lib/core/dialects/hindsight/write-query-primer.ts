import { randomUUID } from "node:crypto";
import * as contract from "@/lib/contract/documents";
import { CairnError } from "@/lib/contract/errors";
import { refreshPrimerJob } from "@/lib/core/features/extraction/refresh-primer";
import { enqueue } from "@/lib/core/kernel/jobs/enqueue";
import { implement } from "@/lib/core/kernel/request/implement";
import { claimReceipt } from "@/lib/core/kernel/request/receipts";
import { findByKey } from "@/lib/core/memory/rows/lookup";
import { onlyMemory, writeMemories } from "@/lib/core/memory/write/write";

export const writeQueryPrimer = implement(contract.writeQueryPrimer, async (ctx, { key, create }) => {
  let primer = await findByKey(ctx, key);
  if (create) {
    // A key that protects history deletes by archiving, and the id must be free again afterwards.
    if (primer && !(primer.kind === "primer" && primer.is_archived))
      throw new CairnError(
        "conflict",
        `This bank already has the key ${JSON.stringify(key)}. Choose another id.`,
      );
    // Empty until it is written, since a client would put any placeholder into its prompt.
    primer = onlyMemory(
      await writeMemories(ctx, [{ ...create, key, value: "", kind: "primer", is_archived: false }]),
    );
  }
  if (primer?.kind !== "primer")
    throw new CairnError("not_found", `This bank has no primer ${JSON.stringify(key)}.`);

  const receipt_id = randomUUID();
  await claimReceipt(ctx, receipt_id, primer.id, primer.id);
  await enqueue(ctx, refreshPrimerJob, { memory_id: primer.id });
  return { receipt_id };
});
