import * as contract from "@/lib/contract/write-tools";
import { implement } from "@/lib/core/kernel/request/implement";
import { toMemory, toRecord } from "@/lib/core/memory/rows/present";
import { onlyMemory, writeMemories } from "@/lib/core/memory/write/write";

export const writeMemory = implement(contract.writeMemory, async (ctx, { bank: _bank, ...memory }) =>
  toRecord(toMemory(onlyMemory(await writeMemories(ctx, [memory], { hold: "review", isPlaybook: true })))),
);
