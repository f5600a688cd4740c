import * as contract from "@/lib/contract/memories";
import { implement } from "@/lib/core/kernel/request/implement";
import { toMemory } from "../rows/present";
import { requireRoomForReply } from "./batch-reply";
import { onlyMemory, writeMemories as write } from "./write";

export const putMemory = implement(contract.putMemory, async (ctx, { bank: _bank, ...memory }) =>
  toMemory(
    onlyMemory(await write(ctx, [memory], { hold: "review", isPlaybook: ctx.surface === "playbooks" })),
  ),
);

export const writeMemories = implement(contract.writeMemories, async (ctx, input) => {
  await requireRoomForReply(ctx, "key", input.memories);
  const { memories, held } = await write(ctx, input.memories, { hold: "review" });
  return { memories: memories.map(toMemory), held };
});
