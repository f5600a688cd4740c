import { type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { Change } from "@/lib/core/memory/rows/change";
import { deletedIn } from "@/lib/core/memory/rows/departures";
import { memoryColumns } from "@/lib/core/memory/rows/lookup";
import { applyChanges } from "@/lib/core/memory/write/apply-changes";
import { memories } from "@/lib/db/schema/memories";
import { isUnaccepted } from "./note-status";

const SOURCE = sql`(${memories.metadata} -> 'source')`;

/** A fact that a person accepted is a memory in its own right. Any other is only a copy of its source. */
async function withdrawFacts(ctx: BankContext, isFromSource: SQL): Promise<void> {
  const facts = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(sql`${memories.bank_id} = ${ctx.bank.id} and not ${memories.is_locked}
      and ${isUnaccepted} and ${isFromSource}`);
  await applyChanges(
    ctx,
    facts.map((before) => ({ before, after: null })),
  );
}

export async function withdrawFactsOfMemories(ctx: BankContext, changes: Change[]): Promise<void> {
  const ids = deletedIn(changes).map(({ id }) => id);
  if (ids.length > 0) await withdrawFacts(ctx, sql`${SOURCE} -> 'memory_ids' ?| ${sql.param(ids)}::text[]`);
}

/** Of these messages, or else of the whole thread. */
export function withdrawFactsOfThread(
  ctx: BankContext,
  threadId: string,
  messageIds?: string[],
): Promise<void> {
  const ofMessages = messageIds
    ? sql`${SOURCE} -> 'message_ids' ?| ${sql.param(messageIds)}::text[]`
    : sql`true`;
  return withdrawFacts(ctx, sql`${SOURCE} ->> 'thread_id' = ${threadId} and ${ofMessages}`);
}
