import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/notes";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { requireMemory, visible } from "@/lib/core/memory/rows/lookup";
import { anyOf } from "@/lib/db/by-bank";
import { links, memories } from "@/lib/db/schema/memories";
import { firstAuthor } from "./note-fields";
import { isSuperseded, noteStatus } from "./note-status";

const MAX_ENTRIES = 200;
const EXCERPT_CHARACTERS = 280;

/** The ids that `supersedes` links join to a memory in either direction, nearest first. */
function relativesOf(ctx: BankContext, id: string): SQL {
  return sql`array(
    with recursive family(id) as (
      select ${id}::uuid
      union
      select case when links.from_id = family.id then links.to_id else links.from_id end
      from family join links on links.from_id = family.id or links.to_id = family.id
      where links.bank_id = ${ctx.bank.id} and links.type = 'supersedes'
    )
    select id from family limit ${MAX_ENTRIES})`;
}

export const getLineage = implement(
  contract.getLineage,
  async (ctx, { id }) => {
    await requireMemory(ctx, id);
    const sources = sql`array(select to_id from links where bank_id = ${ctx.bank.id} and from_id = ${id} and type = 'derived_from' limit ${MAX_ENTRIES})`;
    const entries = await ctx.db
      .select({
        memory_id: memories.id,
        key: memories.key,
        excerpt: sql<string>`coalesce(left(${memories.value} #>> '{}', ${EXCERPT_CHARACTERS}), '')`,
        status: sql<string | null>`case when ${memories.kind} = 'note' then ${noteStatus} end`,
        is_superseded: isSuperseded(ctx.bank.id),
        written_by: firstAuthor(ctx.bank.id),
        created_at: memories.created_at,
      })
      .from(memories)
      .where(and(visible(ctx), sql`${memories.id} = any(${relativesOf(ctx, id)} || ${sources})`))
      .orderBy(memories.created_at, memories.id);

    const ids = entries.map(({ memory_id }) => memory_id);
    const edges = await ctx.db
      .select()
      .from(links)
      .where(
        and(
          eq(links.bank_id, ctx.bank.id),
          inArray(links.type, ["supersedes", "derived_from"]),
          anyOf(links.from_id, ids),
          anyOf(links.to_id, ids),
        ),
      );
    const linked = (from: string, type: string): string[] =>
      edges.filter((edge) => edge.from_id === from && edge.type === type).map(({ to_id }) => to_id);
    return {
      lineage: entries.map((entry) => ({
        ...entry,
        created_at: entry.created_at.toISOString(),
        supersedes: linked(entry.memory_id, "supersedes"),
        derived_from: linked(entry.memory_id, "derived_from"),
      })),
    };
  },
  { transaction: "snapshot" },
);
