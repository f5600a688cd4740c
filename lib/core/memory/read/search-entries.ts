import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/memories";
import type { EntrySearch, PlaybookEntry } from "@/lib/contract/schemas/entry";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { anyOf } from "@/lib/db/by-bank";
import { type MemoryRow, memories, memoryVersions } from "@/lib/db/schema/memories";
import { contentFilters, isRoot, matchingMemories } from "../rows/filters";
import { findMemories, memoryColumns, visible } from "../rows/lookup";
import { contentBytes, findWholePage, requireRoom } from "../rows/page-bytes";
import { toEntry, toMemory } from "../rows/present";
import { versionColumns, versionOfMemory } from "../rows/versions";
import { noteReads } from "./mark-read";

type Search = Omit<EntrySearch, "bank">;

function currentEntry(memory: MemoryRow): PlaybookEntry {
  return toEntry(toMemory(memory));
}

/** An entry's own id, which for an old version is not its memory's. */
type EntryId = { id: string; memory_id: string };

async function oldEntries(ctx: BankContext, where: SQL | undefined): Promise<PlaybookEntry[]> {
  const {
    value: _value,
    metadata: _metadata,
    summary: _summary,
    description: _description,
    ...settings
  } = memoryColumns;
  const rows = await ctx.db
    .select({ memory: settings, old: versionColumns })
    .from(memoryVersions)
    .innerJoin(memories, versionOfMemory)
    .where(and(visible(ctx), where));
  return rows.map(({ memory, old }) => ({
    ...currentEntry({ ...memory, ...old, updated_at: old.written_at, is_archived: true }),
    memory_id: memory.id,
    history_id: old.id,
  }));
}

/** Reads a page's current and old entries, in its order. */
async function readEntries(ctx: BankContext, page: EntryId[]): Promise<PlaybookEntry[]> {
  if (page.length === 0) return [];
  const ids = page.map(({ id }) => id);
  const memoryIds = page.map(({ memory_id }) => memory_id);
  const isCurrent = anyOf(memories.id, ids);
  const isOld = and(
    eq(memoryVersions.bank_id, ctx.bank.id),
    anyOf(memoryVersions.memory_id, memoryIds),
    anyOf(memoryVersions.id, ids),
  );
  await requireRoom(
    ctx,
    sql`select ${contentBytes(memories)} from ${memories} where ${and(visible(ctx), isCurrent)}
      union all select ${contentBytes(memoryVersions)} from ${memoryVersions} where ${isOld}`,
  );
  const current = (await findMemories(ctx, isCurrent)).map(currentEntry);
  const old = await oldEntries(ctx, and(anyOf(memories.id, memoryIds), isOld));
  const byId = new Map([...current, ...old].map((entry) => [entry.id, entry]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

function historyPage(ctx: BankContext, key: string, search: Search): Promise<EntryId[]> {
  return ctx.db
    .select({ id: memoryVersions.id, memory_id: memoryVersions.memory_id })
    .from(memoryVersions)
    .innerJoin(memories, versionOfMemory)
    .where(and(visible(ctx), eq(memories.key, key), contentFilters(ctx, memoryVersions, search)))
    .orderBy(desc(memoryVersions.version))
    .limit(search.limit)
    .offset(search.offset);
}

/** Pages over the ids of both tables. */
async function mixedPage(ctx: BankContext, search: Search): Promise<EntryId[]> {
  const oldFilters = and(
    contentFilters(ctx, memoryVersions, search),
    search.include_children ? undefined : isRoot(ctx, search.scope, memoryVersions),
  );
  const { rows } = await ctx.db.execute<EntryId>(sql`
    select id, id as memory_id, memory_at from ${memories} where ${matchingMemories(ctx, search)}
    union all
    select ${memoryVersions.id}, ${memoryVersions.memory_id}, ${memoryVersions.memory_at}
    from ${memoryVersions} join ${memories} on ${versionOfMemory} where ${and(visible(ctx), oldFilters)}
    order by memory_at desc, id desc limit ${search.limit} offset ${search.offset}`);
  return rows;
}

export async function findEntries(ctx: BankContext, search: Search): Promise<PlaybookEntry[]> {
  const { key, id, history_key, limit, offset } = search;
  if ([key, id, history_key].filter((selector) => selector !== undefined).length > 1) {
    throw new CairnError("invalid_input", "Send at most one of key, id and history_key.");
  }
  if (history_key !== undefined) return readEntries(ctx, await historyPage(ctx, history_key, search));
  const direct =
    key !== undefined ? eq(memories.key, key) : id !== undefined ? eq(memories.id, id) : undefined;
  if (direct) {
    const found = await findMemories(ctx, and(direct, contentFilters(ctx, memories, search)));
    noteReads(ctx, found);
    return found.slice(offset).map(currentEntry);
  }
  if (search.scope !== "active") return readEntries(ctx, await mixedPage(ctx, search));

  const orderBy = [desc(memories.memory_at), desc(memories.id)];
  const rows = await findWholePage(ctx, { where: matchingMemories(ctx, search), orderBy, limit, offset });
  return rows.map(currentEntry);
}

export const searchEntries = implement(contract.searchEntries, async (ctx, input) => ({
  entries: await findEntries(ctx, input),
}));
