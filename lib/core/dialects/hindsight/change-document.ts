import * as contract from "@/lib/contract/documents";
import { implement } from "@/lib/core/kernel/request/implement";
import { removeMemories } from "@/lib/core/memory/write/remove";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { requireParts } from "./parts";

export const retagDocument = implement(contract.retagDocument, async (ctx, { document_id, tags }) => {
  const revisions = (await requireParts(ctx, document_id)).map((current) => ({ current, fields: { tags } }));
  return { held: (await reviseMemories(ctx, revisions, { hold: "review" })).held };
});

export const deleteDocument = implement(contract.deleteDocument, async (ctx, { document_id }) =>
  removeMemories(ctx, await requireParts(ctx, document_id, true), { hold: "review" }),
);
