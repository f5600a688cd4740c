import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/memories";
import { implement } from "@/lib/core/kernel/request/implement";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { requireMemories, requireMemory } from "../rows/lookup";
import { toMemory } from "../rows/present";
import { requireRoomForReply } from "./batch-reply";
import { editMemories, onlyMemory } from "./write";

export const updateMemory = implement(contract.updateMemory, async (ctx, { bank: _bank, id, ...fields }) => {
  const current = await requireMemory(ctx, id);
  return toMemory(onlyMemory(await editMemories(ctx, [{ current, fields }], { hold: "review" })));
});

export const updateMemories = implement(contract.updateMemories, async (ctx, input) => {
  const ids = input.memories.map(({ id }) => id);
  if (new Set(ids).size < ids.length)
    throw new CairnError("invalid_input", "memories names an id twice. List each once.");
  await requireRoomForReply(ctx, "id", input.memories);
  const rows = await requireMemories(ctx, ids);
  const revisions = input.memories.map(({ id: _id, add_tags = [], remove_tags = [], ...fields }, index) => {
    const current = rows[index] as MemoryRow;
    if (add_tags.length + remove_tags.length === 0) return { current, fields };
    const tags = [...(fields.tags ?? current.tags), ...add_tags].filter((tag) => !remove_tags.includes(tag));
    return { current, fields: { ...fields, tags } };
  });
  const { memories, held } = await editMemories(ctx, revisions, { hold: "review" });
  return { memories: memories.map(toMemory), held };
});
