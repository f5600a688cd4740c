import { eq, or, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { type Redactor, redact } from "@/lib/core/memory/gate/redactor";
import { redactedFields } from "@/lib/core/memory/gate/screen";
import { rewriteVersions } from "@/lib/core/memory/history/rewrite-versions";
import { revisedMemory } from "@/lib/core/memory/rows/change";
import { requireMemory } from "@/lib/core/memory/rows/lookup";
import { applyChanges } from "@/lib/core/memory/write/apply-changes";
import { forgetLabels } from "@/lib/core/memory/write/event-labels";
import { eraseFromPrimers } from "@/lib/core/recall/primers/forget-sources";
import { forgetQueriesThatFound } from "@/lib/core/recall/traces/forget-queries";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { proposals } from "@/lib/db/schema/review";
import { scrubProposals } from "./scrub-records";

function scrubVersions(ctx: BankContext, memory: MemoryRow, redactor: Redactor): Promise<void> {
  return rewriteVersions(ctx, memory, (version) => redactedFields(redactor, version));
}

export async function scrubMemory(ctx: BankContext, id: string, redactor: Redactor): Promise<void> {
  const before = await requireMemory(ctx, id);
  if (redact(before.key) !== before.key) {
    throw new CairnError(
      "conflict",
      "The credential is in the memory's key, which cannot change. Write the memory under another key, and delete this one.",
    );
  }
  // History goes first, since it may give away a secret that now stands without its label.
  await scrubVersions(ctx, before, redactor);
  const { value, summary, description, tags, metadata, parent_key, document_id, run_id, source_task_id } =
    redactedFields(redactor, before);
  const fields = {
    value,
    summary,
    description,
    tags,
    metadata,
    parent_key,
    document_id,
    run_id,
    source_task_id,
  };
  const after = revisedMemory(ctx, before, { ...fields, memory_at: before.memory_at.toISOString() });
  if (after !== before) {
    // A new version, so that the pipeline rebuilds the text, entity and vector indexes.
    await applyChanges(ctx, [{ before, after }]);
    await scrubVersions(ctx, before, redactor);
  }
  await scrubProposals(ctx, sql`${or(eq(proposals.memory_id, id), eq(proposals.key, before.key))}`, redactor);
  if (redactor.secrets.size === 0) return;
  await forgetLabels(ctx, [id]);
  await forgetQueriesThatFound(ctx, [id]);
  await eraseFromPrimers(ctx, [before]);
}
