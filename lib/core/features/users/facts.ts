import { and, asc, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { Json } from "@/lib/contract/json";
import type { Fact } from "@/lib/contract/schemas/user";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { jsonbText } from "@/lib/core/kernel/text/canonical-json";
import { screenCredentials } from "@/lib/core/memory/gate/screen";
import { liveAt, NOT_WITHHELD, unexpiredAt } from "@/lib/core/memory/rows/live";
import { memoryColumns, readableBy } from "@/lib/core/memory/rows/lookup";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";

export type FactRow = Pick<
  MemoryRow,
  "id" | "key" | "value" | "is_locked" | "is_sensitive" | "created_at" | "updated_at"
>;

/** Rows of `memories` that are part of what a user or session remembers now, sensitive ones included. */
export function isCurrentFact(ctx: Context): SQL {
  return sql`(${memories.kind} <> 'primer' and ${liveAt(ctx.now)})`;
}

/** A memory that was written without a key has its id for one. */
export function topicOf(memory: Pick<MemoryRow, "id" | "key">): string | null {
  return memory.key === memory.id ? null : memory.key;
}

/** A person can give a fact any JSON value in the editor. */
function contentOf(value: Json): string {
  return typeof value === "string" ? value : jsonbText(value);
}

export function toFact(memory: FactRow, user: string, session: string | null): Fact {
  return {
    id: memory.id,
    user,
    ...(session === null ? {} : { session }),
    key: topicOf(memory),
    content: contentOf(memory.value),
    is_locked: memory.is_locked,
    is_sensitive: memory.is_sensitive,
    created_at: memory.created_at.toISOString(),
    updated_at: memory.updated_at.toISOString(),
  };
}

/**
 * The memory that a fact without a key would repeat: one that says the same, a forgotten one that had no
 * key either, or a locked one that said this until a person corrected it.
 */
export async function findRepeated(ctx: BankContext, sent: Json): Promise<MemoryRow | undefined> {
  // A bank that redacts holds the earlier fact in its redacted form.
  const { value } = await screenCredentials(ctx, { value: sent });
  const json = sql`${JSON.stringify(value)}::jsonb`;
  const saysIt = sql`${memories.value} = ${json} and (not ${memories.is_archived} or ${memories.is_locked} or ${memories.key} = ${memories.id}::text)`;
  const saidIt = sql`${memories.is_locked} and exists (
    select from memory_versions old
    where old.bank_id = ${ctx.bank.id} and old.memory_id = "memories"."id" and old.value = ${json})`;
  const [repeated] = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(
      and(
        eq(memories.bank_id, ctx.bank.id),
        inArray(memories.kind, ["memory", "fact"]),
        NOT_WITHHELD,
        unexpiredAt(ctx.now),
        sql`((${saysIt}) or (${saidIt}))`,
      ),
    )
    .orderBy(sql`${memories.value} <> ${json}`, asc(memories.is_archived), asc(memories.id))
    .limit(1);
  return repeated;
}

/** How many current facts the actor can read in the row of `bank_states` that the query is on. */
export function factCount(ctx: Context): SQL<number> {
  const counted = sql`${memories.bank_id} = "bank_states"."bank_id" and ${isCurrentFact(ctx)} and ${readableBy(ctx)}`;
  return sql`(select count(*)::int from ${memories} where ${counted})`;
}
