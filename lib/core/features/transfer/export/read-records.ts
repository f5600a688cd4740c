import { and, between, eq, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { visible } from "@/lib/core/memory/rows/lookup";
import { toVersion, versionColumns, versionsOf } from "@/lib/core/memory/rows/versions";
import { anyOf } from "@/lib/db/by-bank";
import { links, memories, memoryVersions } from "@/lib/db/schema/memories";
import type { Fields } from "../items";
import { groupBy, inPieces, PIECE_BYTES } from "../pieces";
import { readMemories } from "./read-memories";
import { readThreads } from "./read-threads";

/** Everything in a bank: a record per memory, holding its history and links, and then the threads. */
export async function* readRecords(ctx: BankContext): AsyncGenerator<Fields> {
  for await (const page of readMemories(ctx)) {
    const ids = page.map(({ id }) => id);
    const linksFrom = await readLinks(ctx, ids);
    const sizes = groupBy(await versionSizes(ctx, ids), (version) => version.memory_id);
    const sized = page.map((memory) => {
      const size = (sizes.get(memory.id) ?? []).reduce((sum, version) => sum + version.size, 0);
      return { memory, size };
    });

    for (const piece of inPieces(sized)) {
      const inline = piece
        .filter(({ size }) => size > 0 && size <= PIECE_BYTES)
        .map(({ memory }) => memory.id);
      const histories = await readHistories(ctx, inline);
      for (const { memory, size } of piece) {
        const { bank_id: _bank, id, key, value, ...fields } = memory;
        yield { key, value, id, ...fields, links: linksFrom.get(id) ?? [], history: histories.get(id) ?? [] };
        // A history too long for one line follows as a line per version.
        if (size > PIECE_BYTES) yield* readLongHistory(ctx, memory, sizes.get(id) ?? []);
      }
    }
  }
  yield* readThreads(ctx);
}

interface VersionSize {
  memory_id: string;
  version: number;
  size: number;
}

function versionSizes(ctx: BankContext, ids: string[]): Promise<VersionSize[]> {
  const { memory_id, version, search_text, metadata } = memoryVersions;
  return ctx.db
    .select({
      memory_id,
      version,
      size: sql<number>`500 + octet_length(${search_text}) + octet_length(${metadata}::text)`,
    })
    .from(memoryVersions)
    .where(and(eq(memoryVersions.bank_id, ctx.bank.id), anyOf(memory_id, ids)))
    .orderBy(memory_id, version);
}

function toRecord(row: Parameters<typeof toVersion>[0]): Fields {
  const { id: _id, memory_id: _memory, ...fields } = toVersion(row);
  return fields;
}

async function readHistories(ctx: BankContext, ids: string[]): Promise<Map<string, Fields[]>> {
  if (ids.length === 0) return new Map();
  const rows = await ctx.db
    .select(versionColumns)
    .from(memoryVersions)
    .where(and(eq(memoryVersions.bank_id, ctx.bank.id), anyOf(memoryVersions.memory_id, ids)))
    .orderBy(memoryVersions.version);
  return new Map(
    [...groupBy(rows, (row) => row.memory_id)].map(([id, versions]) => [id, versions.map(toRecord)]),
  );
}

async function* readLongHistory(
  ctx: BankContext,
  memory: { id: string; key: string },
  sizes: VersionSize[],
): AsyncGenerator<Fields> {
  for (const piece of inPieces(sizes)) {
    const range = between(memoryVersions.version, piece[0]?.version ?? 0, piece.at(-1)?.version ?? 0);
    const rows = await ctx.db
      .select(versionColumns)
      .from(memoryVersions)
      .where(and(versionsOf(ctx, memory.id), range))
      .orderBy(memoryVersions.version);
    for (const row of rows) yield { type: "version", key: memory.key, ...toRecord(row) };
  }
}

async function readLinks(ctx: BankContext, ids: string[]): Promise<Map<string, Fields[]>> {
  const rows = await ctx.db
    .select({ from_id: links.from_id, type: links.type, to: memories.key })
    .from(links)
    .innerJoin(memories, and(visible(ctx), eq(memories.id, links.to_id)))
    .where(and(eq(links.bank_id, ctx.bank.id), anyOf(links.from_id, ids)))
    .orderBy(links.type, memories.key);
  const groups = groupBy(rows, (row) => row.from_id);
  return new Map([...groups].map(([id, own]) => [id, own.map(({ type, to }) => ({ type, to }))]));
}
