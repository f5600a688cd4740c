import { isDeepStrictEqual } from "node:util";
import { MAX_TAGS } from "@/lib/contract/schemas/memory";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { tagsOf } from "../../formats/note-details";
import type { StagedMemory } from "../records";
import { provenanceOf } from "./provenance";

/** Sections as they should be written over what the bank has: a file takes back only what it gave. */
export async function withEditsKept(
  ctx: BankContext,
  batch: StagedMemory[],
  stored: Map<string, MemoryRow>,
): Promise<StagedMemory[]> {
  function currentOf({ section, memory }: StagedMemory): MemoryRow | undefined {
    const current = section && stored.get(memory.key);
    return current?.is_sensitive && !can(ctx.actor, "memory:sensitive") ? undefined : current;
  }
  const revised = batch.flatMap((staged) => currentOf(staged) ?? []).filter(({ version }) => version > 1);
  const provenance = await provenanceOf(ctx, revised);

  return batch.map((staged) => {
    const current = currentOf(staged);
    if (!current) return staged;
    const { imported, isEdited } = provenance.get(current.id) ?? {};
    const { tags = [], metadata, ...memory } = staged.memory;
    const fromFile = tagsOf(current.metadata);
    const added = current.tags.filter((tag) => !fromFile.includes(tag));
    const merged = [...new Set([...tags, ...added])].slice(0, MAX_TAGS);
    const hasSameTags =
      merged.length === current.tags.length && merged.every((tag) => current.tags.includes(tag));
    const hasSameFront = imported !== undefined && isDeepStrictEqual(imported.metadata, metadata);
    const kept = hasSameFront
      ? { tags: current.tags, metadata: current.metadata }
      : { tags: hasSameTags ? current.tags : merged, ...(metadata && { metadata }) };

    const isRewritten = isEdited && current.value !== memory.value && current.value !== imported?.value;
    const edit = !imported || imported.value === memory.value ? "kept" : "replaced";
    return { ...staged, memory: { ...memory, ...kept }, edit: isRewritten ? edit : undefined };
  });
}
