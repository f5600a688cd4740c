import { and, eq, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/read-tools";
import { resolveRecordings } from "@/lib/contract/recording";
import { implement } from "@/lib/core/kernel/request/implement";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { commitWithoutSync } from "@/lib/core/kernel/request/transaction";
import { requireByKey } from "@/lib/core/memory/rows/lookup";
import { toMemory, toRecord } from "@/lib/core/memory/rows/present";
import { memories } from "@/lib/db/schema/memories";

export const readMemory = implement(
  contract.readMemory,
  async (ctx, { key }) => {
    // A write replaces the whole row, so without the bank's lock it could undo this count.
    const locked = await openBank(ctx, ctx.bank.id, { access: "reader", lock: true });
    const memory = await requireByKey(locked, key);
    await ctx.db
      .update(memories)
      .set({ access_count: sql`${memories.access_count} + 1`, last_accessed_at: ctx.now })
      .where(and(eq(memories.bank_id, ctx.bank.id), eq(memories.id, memory.id)));
    await commitWithoutSync(ctx.db);
    const recording = resolveRecordings(memory.metadata.recording);
    return {
      ...toRecord(toMemory(memory)),
      access_count: memory.access_count,
      ...(recording.length > 0 && { recording }),
    };
  },
  { transaction: "atomic" },
);
