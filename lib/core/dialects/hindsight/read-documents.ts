import { and, desc, ilike, isNotNull, ne, sql } from "drizzle-orm";
import type { Output } from "@/lib/contract/declare";
import * as contract from "@/lib/contract/documents";
import type { JsonObject } from "@/lib/contract/json";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { checkSearch } from "@/lib/core/memory/rows/check-fields";
import { matchingMemories } from "@/lib/core/memory/rows/filters";
import { isInForce } from "@/lib/core/memory/rows/live";
import { bytesOf, findWholePage, requireRoom, requireRoomFor } from "@/lib/core/memory/rows/page-bytes";
import { toMemory } from "@/lib/core/memory/rows/present";
import { anywhere, containsInAnyCase, containsText } from "@/lib/core/memory/rows/search-text";
import { tagCondition } from "@/lib/core/recall/search/tag-condition";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import { documentNotFound, documentText, requireParts } from "./parts";

type Summary = Output<typeof contract.listDocuments>["documents"][number];

/** A document has every tag of its memories, and the metadata of its last. */
async function summarize(ctx: BankContext, ids: string[]): Promise<Summary[]> {
  const isPart = and(matchingMemories(ctx, {}), anyOf(memories.document_id, ids));
  await requireRoom(
    ctx,
    sql`select distinct on (document_id) ${bytesOf(memories.metadata)} from ${memories}
      where ${isPart} order by document_id, document_position desc`,
  );
  const rows = await ctx.db
    .select({
      id: sql<string>`${memories.document_id}`,
      created_at: sql`min(${memories.created_at})`.mapWith(memories.created_at),
      updated_at: sql`max(${memories.updated_at})`.mapWith(memories.updated_at),
      memory_count: sql<number>`count(*)::int`,
      text_length: sql<number>`(sum(length(${memories.value} #>> '{}') + 1) - 1)::int`,
      tags: sql<string[][]>`jsonb_agg(distinct ${memories.tags})`,
      metadata: sql<JsonObject>`(array_agg(${memories.metadata} order by ${memories.document_position} desc))[1]`,
    })
    .from(memories)
    .where(isPart)
    .groupBy(memories.document_id);
  return rows
    .map((row) => ({
      ...row,
      tags: [...new Set(row.tags.flat())],
      created_at: row.created_at.toISOString(),
      updated_at: row.updated_at.toISOString(),
    }))
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

export const listDocuments = implement(
  contract.listDocuments,
  async (ctx, { search, filter, limit, offset }) => {
    const { document_id } = memories;
    const where = and(
      matchingMemories(ctx, {}),
      isNotNull(document_id),
      search ? ilike(document_id, anywhere(search)) : undefined,
      filter && tagCondition(filter),
    );
    const [counted] = await ctx.db
      .select({ total: sql<number>`count(distinct ${document_id})::int` })
      .from(memories)
      .where(where);
    const page = await ctx.db
      .select({ id: sql<string>`${document_id}` })
      .from(memories)
      .where(where)
      .groupBy(document_id)
      .orderBy(sql`max(${memories.updated_at}) desc`, document_id)
      .limit(limit)
      .offset(offset);
    return {
      documents: await summarize(
        ctx,
        page.map(({ id }) => id),
      ),
      total: counted?.total ?? 0,
    };
  },
  { transaction: "snapshot" },
);

export const getDocument = implement(
  contract.getDocument,
  async (ctx, { document_id }) => {
    await requireRoomFor(
      ctx,
      matchingMemories(ctx, { document_id }),
      "List the document's memories instead, which come in pages.",
    );
    const text = documentText((await requireParts(ctx, document_id)).filter(isInForce));
    const [summary] = await summarize(ctx, [document_id]);
    if (!summary) throw documentNotFound(document_id);
    return { ...summary, text };
  },
  { transaction: "snapshot" },
);

export const listTaggedMemories = implement(
  contract.listTaggedMemories,
  async (ctx, { search, document_id, filter, limit, offset }) => {
    checkSearch(search, ctx.cairn.settings.limits);
    const where = and(
      matchingMemories(ctx, { document_id }),
      ne(memories.kind, "primer"),
      search
        ? sql`(${containsText(memories.search_text, search)} or ${containsInAnyCase(sql`${memories.metadata} ->> 'context'`, search)})`
        : undefined,
      filter && tagCondition(filter),
    );
    const orderBy = [desc(memories.memory_at), desc(memories.id)];
    const rows = await findWholePage(ctx, { where, orderBy, limit, offset });
    return { memories: rows.map(toMemory), total: await ctx.db.$count(memories, where) };
  },
);
