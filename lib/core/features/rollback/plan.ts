import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Author } from "@/lib/contract/schemas/common";
import { MAX_BATCH } from "@/lib/contract/schemas/memory";
import type { RollbackItem, Unrecoverable } from "@/lib/contract/schemas/rollback";
import { loadDigests, versionsIn } from "@/lib/core/features/activity/contents";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { isAgent } from "@/lib/core/memory/gate/gate";
import { isExpired } from "@/lib/core/memory/rows/live";
import { memoryColumns } from "@/lib/core/memory/rows/lookup";
import { probe } from "@/lib/core/memory/rows/probe";
import { stateOf } from "@/lib/core/memory/write/apply-changes";
import { AS_WRITTEN } from "@/lib/db/planner";
import { events, type MemoryState } from "@/lib/db/schema/events";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { judge, restorable, type Step } from "./judge";

export interface Undo {
  ctx: BankContext;
  current: MemoryRow;
  action: RollbackItem["action"];
  target: MemoryState;
  theirs: MemoryState | null;
  conflict: RollbackItem["conflict"];
  editor: Author | null;
  lastEvent: number;
}

export interface Plan {
  banks: BankContext[];
  selected: SQL;
  undos: Undo[];
  unrecoverable: Unrecoverable[];
  /** Sensitive memories that the actor may not read. */
  hiddenIds: string[];
}

type Trail = { id: string; steps: Step[] };

/** Each memory's changes from its first selected one on, by one index probe each. */
async function loadTrails(
  ctx: BankContext,
  selected: SQL,
  starts: { id: string | null; first: string }[],
): Promise<Trail[]> {
  const { rows } = await ctx.db.execute<Trail>(sql`
    select start.id, (
      select json_agg(json_build_object(
        'id', id, 'is_selected', (${selected}) is true, 'before', before, 'after', after,
        'actor', json_build_object('type', actor_type, 'id', actor_id, 'name', actor_name)) order by id)
      from (select * from events where bank_id = ${ctx.bank.id} and memory_id = start.id ${AS_WRITTEN}) as events
      where id >= start.first
    ) as steps
    from jsonb_to_recordset(${JSON.stringify(starts)}) as start (id uuid, first bigint)`);
  return rows;
}

function planMemory(
  ctx: BankContext,
  plan: Plan,
  { id, steps }: Trail,
  current: MemoryRow | undefined,
  digestOf: (version: number) => string | undefined,
): void {
  const isGone = !current || isExpired(current, ctx.now);
  const lastDelete = steps.findLastIndex((step) => !step.after);
  const [first] = steps;
  if ((isGone || lastDelete >= 0) && first?.before)
    plan.unrecoverable.push({ id, key: null, reason: "deleted" });
  if (isGone) return;

  // An import can bring a deleted id back, and what came before that was another memory.
  const verdict = judge(steps.slice(lastDelete + 1), digestOf, ctx.now);
  if (!verdict) return;
  const { original, theirs, editor } = verdict;
  const isSensitive = current.is_sensitive || original?.is_sensitive || theirs?.is_sensitive;
  if (isSensitive && !can(ctx.actor, "memory:sensitive")) {
    plan.hiddenIds.push(id);
    return;
  }
  if (original && digestOf(original.version) === undefined) {
    plan.unrecoverable.push({ id, key: current.key, reason: "pruned" });
    return;
  }
  const lockHolds = current.is_locked && original?.is_locked && isAgent(ctx);
  plan.undos.push({
    ctx,
    current,
    action: original ? "restore" : "archive",
    target: original
      ? restorable(original, ctx.now)
      : { ...stateOf(current), is_archived: true, status: null },
    theirs: theirs && digestOf(theirs.version) !== undefined ? restorable(theirs, ctx.now) : null,
    conflict: verdict.conflict ?? (lockHolds ? "locked" : null),
    editor,
    lastEvent: steps.at(-1)?.id ?? 0,
  });
}

/** Works out what undoing the selected events takes in each bank. The banks' locks must be held. */
export async function planRollback(banks: BankContext[], selected: SQL): Promise<Plan> {
  const plan: Plan = { banks, selected, undos: [], unrecoverable: [], hiddenIds: [] };
  for (const ctx of banks) {
    const touched = await ctx.db
      .select({ id: events.memory_id, first: sql<string>`min(${events.id})::text` })
      .from(events)
      .where(and(eq(events.bank_id, ctx.bank.id), isNotNull(events.memory_id), selected))
      .groupBy(events.memory_id)
      .orderBy(sql`min(${events.id})`);

    for (let start = 0; start < touched.length; start += MAX_BATCH) {
      const trails = await loadTrails(ctx, selected, touched.slice(start, start + MAX_BATCH));
      const ids = trails.map(({ id }) => id);
      const rows = await ctx.db
        .select(memoryColumns)
        .from(memories)
        .where(probe(ctx, "id", ids));
      const stored = new Map(rows.map((row) => [row.id, row]));
      const digestOf = await loadDigests(
        ctx,
        trails.flatMap(({ id, steps }) =>
          steps.flatMap(({ before, after }) => versionsIn(ctx.bank.id, id, [before, after])),
        ),
      );
      for (const trail of trails)
        planMemory(ctx, plan, trail, stored.get(trail.id), (version) =>
          digestOf(trail.id, version, ctx.bank.id),
        );
    }
  }
  return plan;
}
