import * as contract from "@/lib/contract/write-tools";
import { toMemory, toRecord } from "../memory/present";
import { onlyMemory, writeMemories } from "../memory/write";
import { implement } from "../runner/implement";

export const writeMemory = implement(contract.writeMemory, async (ctx, { bank: _bank, ...memory }) =>
  toRecord(toMemory(onlyMemory(await writeMemories(ctx, [memory], { hold: "review", isPlaybook: true })))),
);
