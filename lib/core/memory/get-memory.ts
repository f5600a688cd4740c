import * as contract from "@/lib/contract/memories";
import type { Memory } from "@/lib/contract/schemas/memory";
import type { MemoryRow } from "@/lib/db/schema/memories";
import type { BankContext } from "../runner/context";
import { implement } from "../runner/implement";
import { noteReads } from "../traces/note-reads";
import { requireByKey, requireMemory } from "./lookup";
import { toMemory } from "./present";

function read(ctx: BankContext, memory: MemoryRow): Memory {
  noteReads(ctx, [memory]);
  return toMemory(memory);
}

export const getMemory = implement(contract.getMemory, async (ctx, { id }) =>
  read(ctx, await requireMemory(ctx, id)),
);

export const getMemoryByKey = implement(contract.getMemoryByKey, async (ctx, { key }) =>
  read(ctx, await requireByKey(ctx, key)),
);
