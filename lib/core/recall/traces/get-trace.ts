import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { TraceEntry } from "@/lib/contract/schemas/trace";
import * as contract from "@/lib/contract/traces";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { visible } from "@/lib/core/memory/rows/lookup";
import { anyOf } from "@/lib/db/by-bank";
import { banks } from "@/lib/db/schema/banks";
import { memories } from "@/lib/db/schema/memories";
import { type StoredTraceEntry, traces } from "@/lib/db/schema/recall";
import { IS_ITS_BANK, readSummaries, summaryColumns, tracesIn } from "./visible-traces";

const EXCERPT_LENGTH = 300;
const POLL_MS = 50;
const STORED_WITHIN_MS = 1000;

/** Another process may still be storing the trace of a recall that it has just answered. The id starts with its time. */
function mayBeOnItsWay(id: string): boolean {
  return Math.abs(Date.now() - Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16)) < STORED_WITHIN_MS;
}

export const getTrace = implement(contract.getTrace, async (ctx, { id }) => {
  const { entries: stored, request, notes } = traces;
  const query = ctx.db
    .select({ ...summaryColumns, stored, request, notes })
    .from(traces)
    .innerJoin(banks, IS_ITS_BANK)
    .where(and(eq(traces.id, id), await tracesIn(ctx)));
  let rows = await query;
  while (rows.length === 0 && mayBeOnItsWay(id)) {
    await sleep(POLL_MS);
    rows = await query;
  }
  const [first] = rows;
  if (!first)
    throw new CairnError("not_found", `No trace ${id} is within your reach. It may have been pruned.`);

  const entries: TraceEntry[] = [];
  for (const row of rows) entries.push(...(await withMemories(ctx, row.bank_id, row.stored)));
  const { summary, isWhole } = (await readSummaries(ctx, [first]))(first);
  const asked = isWhole ? { request: first.request, notes: first.notes } : { request: {}, notes: [] };
  return { ...summary, ...asked, entries: entries.sort((a, b) => a.rank - b.rank) };
});

async function withMemories(ctx: Context, bankId: string, stored: StoredTraceEntry[]): Promise<TraceEntry[]> {
  if (stored.length === 0) return [];
  const { id, key, version, value } = memories;
  const rows = await ctx.db
    .select({
      id,
      key,
      version,
      excerpt: sql<string>`coalesce(left(${value} #>> '{}', ${EXCERPT_LENGTH}), 'null')`,
    })
    .from(memories)
    .where(
      and(
        visible(await openBank(ctx, bankId, { access: "public" })),
        anyOf(
          id,
          stored.map((entry) => entry.id),
        ),
      ),
    );
  const current = new Map(rows.map(({ id, ...memory }) => [id, memory]));
  return stored.map((entry) => ({ ...entry, bank_id: bankId, memory: current.get(entry.id) ?? null }));
}
