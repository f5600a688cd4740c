import { and, eq, isNull, ne, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { forgetReplies } from "@/lib/core/kernel/request/reply-subjects";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import { proposals } from "@/lib/db/schema/review";
import { type Change, revisedMemory } from "../rows/change";
import { deletedIn, erasedIn, markedSensitiveIn } from "../rows/departures";
import { memoryColumns } from "../rows/lookup";
import { applyChanges } from "./apply-changes";

export function forgetInReplies(ctx: BankContext, changes: Change[]): Promise<void> {
  return forgetReplies(
    ctx,
    erasedIn(changes).map(({ id }) => id),
  );
}

/** A memory's own proposals go with it. These were made for its key before it existed, and turned down. */
export async function forgetInProposals(ctx: BankContext, changes: Change[]): Promise<void> {
  const keys = deletedIn(changes).map(({ key }) => key);
  if (keys.length === 0) return;
  const isDecided = and(isNull(proposals.memory_id), ne(proposals.status, "pending"));
  await ctx.db
    .delete(proposals)
    .where(and(eq(proposals.bank_id, ctx.bank.id), isDecided, anyOf(proposals.key, keys)));
}

/** A summary or an extracted fact says what its sources say. */
export async function spreadSensitivity(ctx: BankContext, changes: Change[]): Promise<void> {
  const ids = markedSensitiveIn(changes).map(({ id }) => id);
  if (ids.length === 0) return;
  const derived = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(sql`${memories.bank_id} = ${ctx.bank.id} and not ${memories.is_sensitive} and ${memories.id} = any(array(
      select from_id from links where bank_id = ${ctx.bank.id} and type = 'derived_from' and ${anyOf(sql`to_id`, ids)}))`);
  await applyChanges(
    ctx,
    derived.map((before) => ({ before, after: revisedMemory(ctx, before, { is_sensitive: true }) })),
  );
}
