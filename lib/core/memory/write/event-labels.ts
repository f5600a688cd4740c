import { and, eq, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { flushEvents } from "@/lib/core/kernel/request/events";
import { anyOf } from "@/lib/db/by-bank";
import { events, type MemoryLabels } from "@/lib/db/schema/events";
import type { MemoryRow } from "@/lib/db/schema/memories";
import type { Fields } from "../rows/change";

export function labelsOf({
  kind,
  document_id,
  document_position,
  run_id,
  source_task_id,
}: MemoryRow): MemoryLabels {
  const labels = {
    kind: kind === "memory" ? null : kind,
    document_id,
    document_position,
    run_id,
    source_task_id,
  };
  return Object.fromEntries(Object.entries(labels).filter(([, label]) => label !== null));
}

/** The fields of a write that gives a memory these labels and no others. */
export function labelFields(labels: MemoryLabels): Fields {
  const {
    kind = "memory",
    document_id = null,
    document_position = null,
    run_id = null,
    source_task_id = null,
  } = labels;
  return { kind, document_id, document_position, run_id, source_task_id };
}

/** Labels are names that a caller chose, so they leave the record when a memory's text must. */
export async function forgetLabels(ctx: BankContext, memoryIds: string[]): Promise<void> {
  if (memoryIds.length === 0) return;
  await flushEvents(ctx);
  await ctx.db
    .update(events)
    .set({ before: sql`${events.before} - 'labels'`, after: sql`${events.after} - 'labels'` })
    .where(and(eq(events.bank_id, ctx.bank.id), anyOf(events.memory_id, memoryIds)));
}
