import { and, asc, eq, gt, sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/entries";
import type { Entry } from "@/lib/contract/schemas/store";
import { namespaceText, ownNamespaces } from "@/lib/core/features/banks/namespaces";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows, readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { announceIfHeld } from "@/lib/core/memory/gate/gate";
import { noteReads } from "@/lib/core/memory/read/mark-read";
import { IN_FORCE } from "@/lib/core/memory/rows/live";
import {
  findByKey,
  findMemories,
  memoryColumns,
  memoryNotFound,
  readableBy,
  visible,
} from "@/lib/core/memory/rows/lookup";
import { contentBytes, rowsThatFit } from "@/lib/core/memory/rows/page-bytes";
import { provenanceOf } from "@/lib/core/memory/rows/present";
import { removeMemories } from "@/lib/core/memory/write/remove";
import { onlyMemory, type Write, writeMemories } from "@/lib/core/memory/write/write";
import { banks } from "@/lib/db/schema/banks";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { memories } from "@/lib/db/schema/memories";

/** Smithers calls an entry a fact, and so do its routes. What a person types into a namespace's bank is an entry too. */
const isEntry = sql`(${memories.kind} in ('fact', 'memory') and ${IN_FORCE})`;

export const setFact = implement(contract.setFact, async (ctx, { key, value, ttl_ms = null, provenance }) => {
  const current = await findByKey(ctx, key);
  const { provenance: _earlier, ...metadata } = current?.metadata ?? {};
  const write: Write = {
    key,
    value,
    ttl_ms,
    kind: current?.kind ?? "fact",
    is_archived: false,
    metadata: provenance ? { ...metadata, provenance } : metadata,
    run_id: provenance?.run_id,
  };
  return toEntry(onlyMemory(await writeMemories(ctx, [write], { hold: "review" })), ctx.bank.name);
});

export const getFact = implement(contract.getFact, async (ctx, { key }) => {
  const [fact] = await findMemories(ctx, and(eq(memories.key, key), isEntry));
  if (!fact)
    throw memoryNotFound(`this bank has no fact ${JSON.stringify(key.slice(0, 512))}. It may have expired`);
  noteReads(ctx, [fact]);
  return toEntry(fact, ctx.bank.name);
});

export const deleteFact = implement(contract.deleteFact, async (ctx, { key }) => {
  const found = await findMemories(ctx, and(eq(memories.key, key), isEntry));
  const { deleted, archived, held } = await removeMemories(ctx, found, { hold: "review" });
  announceIfHeld(held);
  return { deleted: deleted + archived };
});

export const listFacts = implement(contract.listFacts, async (ctx, { cursor, limit: most }) => {
  const after = readCursor(cursor, z.string());
  const where = and(visible(ctx), isEntry, after === undefined ? undefined : gt(memories.key, after));
  const sizes = ctx.db
    .select({ bytes: contentBytes(memories) })
    .from(memories)
    .where(where);
  const limit = await rowsThatFit(sizes.orderBy(memories.key).limit(firstRows(most)), most);
  const found = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(where)
    .orderBy(asc(memories.key))
    .limit(firstRows(limit + 1));
  const { rows, next_cursor } = toPage(found, limit, ({ key }) => key);
  return { facts: rows.map((fact) => toEntry(fact, ctx.bank.name)), next_cursor };
});

export const listAllFacts = implement(contract.listAllFacts, async (ctx, { cursor, limit: most }) => {
  const after = readCursor(cursor, z.tuple([z.string(), z.string()]));
  const later =
    after &&
    sql`${banks.name} >= ${after[0]} and (${banks.name}, ${memories.key}) > (${after[0]}, ${after[1]})`;
  const where = and(ownNamespaces(ctx), readableBy(ctx), isEntry, later);
  const sizes = ctx.db
    .select({ bytes: contentBytes(memories) })
    .from(banks)
    .innerJoin(memories, eq(memories.bank_id, banks.id))
    .where(where);
  const limit = await rowsThatFit(sizes.orderBy(banks.name, memories.key).limit(most), most);
  const found = await ctx.db
    .select({ fact: memoryColumns, bankName: banks.name })
    .from(banks)
    .innerJoin(memories, eq(memories.bank_id, banks.id))
    .where(where)
    .orderBy(asc(banks.name), asc(memories.key))
    .limit(limit + 1);
  const { rows, next_cursor } = toPage(found, limit, ({ fact, bankName }) => [bankName, fact.key]);
  return { facts: rows.map(({ fact, bankName }) => toEntry(fact, bankName)), next_cursor };
});

function toEntry(memory: MemoryRow, bankName: string): Entry {
  const { bank_id, id, key, value, version, expires_at, created_at, updated_at } = memory;
  return {
    bank_id,
    namespace: namespaceText(bankName),
    id,
    key,
    value,
    version,
    ttl_ms: expires_at && expires_at.getTime() - updated_at.getTime(),
    expires_at: expires_at?.toISOString() ?? null,
    provenance: provenanceOf(memory),
    created_at: created_at.toISOString(),
    updated_at: updated_at.toISOString(),
  };
}
