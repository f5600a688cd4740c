import { and, eq, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { memoryColumns } from "@/lib/core/memory/rows/lookup";
import {
  digestOf,
  isStatement,
  saidInSession,
  saidMetadata,
  saidOf,
} from "@/lib/core/memory/rows/statements";
import { versionsOf } from "@/lib/core/memory/rows/versions";
import { applyChanges } from "@/lib/core/memory/write/apply-changes";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { anyOf } from "@/lib/db/by-bank";
import { type MemoryRow, memories, memoryVersions } from "@/lib/db/schema/memories";
import { proposals } from "@/lib/db/schema/review";

/**
 * Before a session is deleted: deletes the user memory that only repeats what the user said there. A statement stays if
 * they also made it in another session, or if someone has since locked or rewritten it.
 */
export async function withdrawStatements(sessionCtx: BankContext): Promise<void> {
  const { id: session, parent_id } = sessionCtx.bank;
  if (parent_id === null) return;
  // Whoever may delete the session may take its words with it, even with a key that reaches only the session.
  const asSystem = { ...sessionCtx, actor: { type: "job", name: sessionCtx.operation } as const };
  const opened = await findBank(asSystem, parent_id, { access: "owner" });
  if (!opened) return;
  const ctx = { ...opened, actor: sessionCtx.actor };

  await ctx.db
    .delete(proposals)
    .where(
      and(eq(proposals.bank_id, parent_id), saidInSession(sql`${proposals.changes} -> 'metadata'`, session)),
    );
  const said = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(and(eq(memories.bank_id, parent_id), saidInSession(memories.metadata, session)));
  const othersOf = (row: MemoryRow): string[] =>
    saidOf(row)?.in_sessions.filter((id) => id !== session) ?? [];

  const alsoElsewhere = said.filter((row) => othersOf(row).length > 0 && isStatement(row));
  await reviseMemories(
    ctx,
    alsoElsewhere.map((current) => ({
      current,
      fields: { metadata: { ...current.metadata, ...saidMetadata(current.value, othersOf(current)) } },
    })),
    { hold: "bypass" },
  );
  const doomed = said.filter((row) => othersOf(row).length === 0 && isStatement(row) && !row.is_locked);
  await applyChanges(
    ctx,
    doomed.map((before) => ({ before, after: null })),
  );
  for (const rewritten of said.filter((row) => !isStatement(row))) await dropFirstWording(ctx, rewritten);
}

async function dropFirstWording(ctx: BankContext, memory: MemoryRow): Promise<void> {
  const { id, value } = memoryVersions;
  const versions = await ctx.db.select({ id, value }).from(memoryVersions).where(versionsOf(ctx, memory.id));
  const ids = versions.filter((old) => digestOf(old.value) === saidOf(memory)?.digest).map((old) => old.id);
  await ctx.db.delete(memoryVersions).where(and(versionsOf(ctx, memory.id), anyOf(id, ids)));
}
