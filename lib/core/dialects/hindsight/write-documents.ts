import { randomUUID } from "node:crypto";
import type { ParsedInput } from "@/lib/contract/declare";
import * as contract from "@/lib/contract/documents";
import { withoutQuotedBlocks } from "@/lib/contract/task-digest";
import { extractFromRunLater } from "@/lib/core/features/extraction/extract-facts";
import { implement } from "@/lib/core/kernel/request/implement";
import { claimReceipt } from "@/lib/core/kernel/request/receipts";
import { type Write, writeMemories } from "@/lib/core/memory/write/write";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { partsOf } from "./parts";

type Item = ParsedInput<typeof contract.writeDocuments>["items"][number];

function toWrite({ text, append, metadata = {}, ...fields }: Item): Write {
  // A replaced document must read back unchanged, so only appended text loses the memory blocks that it quotes.
  return { ...fields, metadata, value: append ? withoutQuotedBlocks(text) : text };
}

export const writeDocuments = implement(contract.writeDocuments, async (ctx, { items, receipt_id }) => {
  if (receipt_id && !(await claimReceipt(ctx, receipt_id, items))) return { held: [] };

  // New text takes the old memories' places, so their history goes on. Those left over are archived.
  const replaced = new Map<string, MemoryRow[]>();
  const writes: Write[] = [];
  for (const item of items) {
    const document_id = item.document_id ?? randomUUID();
    if (!replaced.has(document_id)) {
      replaced.set(document_id, item.append || !item.document_id ? [] : await partsOf(ctx, document_id));
    }
    const write = toWrite({ ...item, document_id });
    if (String(write.value).trim() !== "")
      writes.push({ ...write, key: replaced.get(document_id)?.shift()?.key });
  }
  for (const { key } of [...replaced.values()].flat()) writes.push({ key, is_archived: true });

  const { held } = await writeMemories(ctx, writes, { hold: "review" });
  for (const run of new Set(items.flatMap(({ run_id, append }) => (append && run_id ? [run_id] : []))))
    await extractFromRunLater(ctx, run);
  return { held };
});
