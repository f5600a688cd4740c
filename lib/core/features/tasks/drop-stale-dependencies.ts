import { and, eq } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { probeMemories } from "@/lib/core/memory/rows/lookup";
import { probe } from "@/lib/core/memory/rows/probe";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { anyOf } from "@/lib/db/by-bank";
import { taskDependencies } from "@/lib/db/schema/tasks";
import { dependenciesOf } from "./settle/task-change";

/**
 * A task that leaves a plan stays in its dependents' lists, so that putting it back restores them. A new task under
 * the same key is another task, which nothing waits for yet. Call this before writing the new ones.
 */
export async function dropStaleDependencies(ctx: BankContext, newKeys: string[]): Promise<void> {
  if (newKeys.length === 0) return;
  const edges = await ctx.db
    .selectDistinct({ id: taskDependencies.task_id })
    .from(taskDependencies)
    .where(and(eq(taskDependencies.bank_id, ctx.bank.id), anyOf(taskDependencies.depends_on, newKeys)));
  if (edges.length === 0) return;

  const stale = new Set(newKeys);
  const dependents = await probeMemories(
    ctx,
    probe(
      ctx,
      "id",
      edges.map(({ id }) => id),
    ),
  );
  const revisions = dependents.map((current) => {
    const depends_on = dependenciesOf(current).filter((key) => !stale.has(key));
    return { current, fields: { metadata: { ...current.metadata, depends_on } } };
  });
  await reviseMemories(ctx, revisions, { hold: "bypass" });
}
