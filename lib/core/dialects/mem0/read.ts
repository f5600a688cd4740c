import { and, desc, eq, sql } from "drizzle-orm";
import { plainText } from "@/lib/contract/json";
import * as contract from "@/lib/contract/mem0";
import { implement } from "@/lib/core/kernel/request/implement";
import { bytesOf, findWholePage, requireRoom } from "@/lib/core/memory/rows/page-bytes";
import { type MemoryRow, memories, memoryVersions } from "@/lib/db/schema/memories";
import { filterSql } from "./filter-sql";
import { parseFilter } from "./parse-filter";
import { currentIn, findPlacesOf, requireNamed } from "./places";
import { presenterFor } from "./present";
import { placesReachedBy } from "./reach";

export const listMem0Memories = implement(
  contract.listMem0Memories,
  async (ctx, { filters, page, page_size }) => {
    const filter = parseFilter(filters);
    const places = await placesReachedBy(ctx, filter);
    const where = and(currentIn(ctx, places), filterSql(filter, places));
    const orderBy = [desc(memories.created_at), desc(memories.id)];
    const rows = await findWholePage(ctx, {
      where,
      orderBy,
      limit: page_size,
      offset: (page - 1) * page_size,
      isAcrossBanks: places.length !== 1,
    });
    const count = await ctx.db.$count(memories, where);
    return { count, has_more: page * page_size < count, results: rows.map(presenterFor(places)) };
  },
  { transaction: "snapshot" },
);

export const getMem0Memory = implement(contract.getMem0Memory, async (ctx, { id }) => {
  const places = await findPlacesOf(ctx, [id]);
  const [row] = await requireNamed(ctx, places, [id]);
  return presenterFor(places)(row as MemoryRow);
});

export const getMem0History = implement(
  contract.getMem0History,
  async (ctx, { id }) => {
    const places = await findPlacesOf(ctx, [id]);
    const [row] = (await requireNamed(ctx, places, [id], { withDeleted: true })) as [MemoryRow];
    const { bank_id, memory_id, version, value, written_at } = memoryVersions;
    const isOfRow = and(eq(bank_id, row.bank_id), eq(memory_id, row.id));
    await requireRoom(
      ctx,
      sql`select 2 * ${bytesOf(value)} from ${memoryVersions} where ${isOfRow}`,
      "Read this memory's versions through Cairn's own API, which pages them.",
    );
    const earlier = await ctx.db
      .select({ value, written_at })
      .from(memoryVersions)
      .where(isOfRow)
      .orderBy(version);

    const states = [...earlier, row].map((state) => ({ text: plainText(state.value), at: state.written_at }));
    const deleted = row.is_archived ? [{ text: null, at: row.updated_at }] : [];
    const { user_id } = presenterFor(places)(row);
    return {
      changes: [...states, ...deleted].map(({ text, at }, index) => ({
        id: `${row.id}:${index + 1}`,
        memory_id: row.id,
        user_id,
        event: index === 0 ? ("ADD" as const) : text === null ? ("DELETE" as const) : ("UPDATE" as const),
        old_memory: states[index - 1]?.text ?? null,
        new_memory: text,
        created_at: at.toISOString(),
        updated_at: at.toISOString(),
      })),
    };
  },
  { transaction: "snapshot" },
);
