import { and, eq, ne } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/primers";
import { implement } from "@/lib/core/kernel/request/implement";
import { toMemory } from "@/lib/core/memory/rows/present";
import { onlyMemory, writeMemories } from "@/lib/core/memory/write/write";
import { memories } from "@/lib/db/schema/memories";

export const putPrimer = implement(contract.putPrimer, async (ctx, { key, content, summary, if_version }) => {
  const taken = await ctx.db.$count(
    memories,
    and(eq(memories.bank_id, ctx.bank.id), eq(memories.key, key), ne(memories.kind, "primer")),
  );
  if (taken > 0) {
    throw new CairnError(
      "conflict",
      `A memory that is no primer already has the key ${JSON.stringify(key)}. Choose another key.`,
    );
  }
  const primer = { key, value: content, summary, if_version, kind: "primer" } as const;
  return toMemory(onlyMemory(await writeMemories(ctx, [primer], { hold: "review" })));
});
