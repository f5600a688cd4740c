import { asc, eq, getTableColumns, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { JsonObject } from "@/lib/contract/json";
import * as contract from "@/lib/contract/users";
import { familyOf } from "@/lib/core/features/banks/footprint";
import { toMessage } from "@/lib/core/features/threads/present";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { memoryColumns, readableBy } from "@/lib/core/memory/rows/lookup";
import { anyOf } from "@/lib/db/by-bank";
import { banks } from "@/lib/db/schema/banks";
import { links, memories, memoryVersions } from "@/lib/db/schema/memories";
import { traces } from "@/lib/db/schema/recall";
import { proposals } from "@/lib/db/schema/review";
import { messages, threads } from "@/lib/db/schema/store";
import { traceSteps } from "@/lib/db/schema/users";
import { openUserBank, TO_READ } from "./banks";

const MAX_BYTES = 128 * 1024 * 1024;
const { search_text: _searchText, ...versionColumns } = getTableColumns(memoryVersions);

export const exportUser = implement(
  contract.exportUser,
  async (ctx, { user }) => {
    const userCtx = await openUserBank(ctx, user, TO_READ);
    await refuseIfHuge(userCtx);
    const sessions = await ctx.db
      .select()
      .from(banks)
      .where(eq(banks.parent_id, userCtx.bank.id))
      .orderBy(asc(banks.created_at), asc(banks.id));
    const contents = await readContents(userCtx, [userCtx.bank.id, ...sessions.map(({ id }) => id)]);
    return {
      user,
      exported_at: ctx.now.toISOString(),
      user_memory: contents(userCtx.bank.id),
      sessions: sessions.map(({ id, session_name, created_at }) => ({
        session: session_name,
        created_at: created_at.toISOString(),
        ...contents(id),
      })),
    };
  },
  { transaction: "snapshot" },
);

async function refuseIfHuge(ctx: BankContext): Promise<void> {
  const inFamily = anyOf(sql`bank_id`, await familyOf(ctx));
  const { rows } = await ctx.db.execute<{ bytes: string }>(sql`
    select (select coalesce(sum(octet_length(search_text) + 700), 0) from memories where ${inFamily})
      + (select coalesce(sum(octet_length(search_text) + 400), 0) from memory_versions where ${inFamily})
      + (select coalesce(sum(size + 200 * message_count::bigint), 0) from threads where ${inFamily}) as bytes`);
  if (Number(rows[0]?.bytes) > MAX_BYTES) {
    throw new CairnError(
      "too_large",
      "This user has too much for one document. Export their bank, which streams.",
    );
  }
}

/** Reads each table once for all the banks, and gives a function that picks out one bank's share. */
async function readContents(ctx: BankContext, bankIds: string[]): Promise<(bankId: string) => JsonObject> {
  const { db } = ctx;
  const kept = await db
    .select(memoryColumns)
    .from(memories)
    .where(sql`${anyOf(memories.bank_id, bankIds)} and ${readableBy(ctx)}`)
    .orderBy(memories.created_at, memories.id);
  const readable = new Set(kept.map(({ id }) => id));
  const versions = await db
    .select(versionColumns)
    .from(memoryVersions)
    .where(anyOf(memoryVersions.bank_id, bankIds))
    .orderBy(memoryVersions.memory_id, memoryVersions.version);
  const linked = await db.select().from(links).where(anyOf(links.bank_id, bankIds));
  const proposed = await db
    .select()
    .from(proposals)
    .where(anyOf(proposals.bank_id, bankIds))
    .orderBy(proposals.id);
  const said = await db
    .select()
    .from(messages)
    .where(anyOf(messages.bank_id, bankIds))
    .orderBy(messages.thread_id, messages.position);
  const { bank_id, id, kind, at, query, delivered_ids } = getTableColumns(traces);

  const tables: Record<string, { bank_id: string }[]> = {
    memories: kept,
    versions: versions.filter(({ memory_id }) => readable.has(memory_id)),
    links: linked.filter(({ from_id, to_id }) => readable.has(from_id) && readable.has(to_id)),
    proposals: proposed.filter(
      (row) =>
        (row.memory_id === null || readable.has(row.memory_id)) &&
        (!row.is_sensitive || can(ctx.actor, "memory:sensitive")),
    ),
    threads: await db
      .select()
      .from(threads)
      .where(anyOf(threads.bank_id, bankIds))
      .orderBy(threads.created_at, threads.id),
    messages: said.map((row) => ({ bank_id: row.bank_id, ...toMessage(row) })),
    trace: await db
      .select()
      .from(traceSteps)
      .where(anyOf(traceSteps.bank_id, bankIds))
      .orderBy(traceSteps.id),
    // A recall that also searched other banks may quote a prompt that was about someone else.
    recalls: await db
      .select({ bank_id, id, kind, at, query, delivered_ids })
      .from(traces)
      .where(sql`${anyOf(bank_id, bankIds)} and ${traces.bank_ids} <@ ${sql.param(bankIds)}::uuid[]`)
      .orderBy(id),
  };

  const shares = new Map(
    bankIds.map((bankId) => [bankId, new Map(Object.keys(tables).map((name) => [name, [] as unknown[]]))]),
  );
  for (const [name, rows] of Object.entries(tables)) {
    for (const { bank_id: bankId, ...row } of rows) shares.get(bankId)?.get(name)?.push(row);
  }
  return (bankId) => JSON.parse(JSON.stringify(Object.fromEntries(shares.get(bankId) ?? []))) as JsonObject;
}
