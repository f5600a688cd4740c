import * as contract from "@/lib/contract/memories";
import type { Memory } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { requireByKey, requireMemory } from "../rows/lookup";
import { toMemory } from "../rows/present";
import { noteReads } from "./mark-read";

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
