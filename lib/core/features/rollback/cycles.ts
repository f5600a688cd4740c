import { type SQL, sql } from "drizzle-orm";
import { readVersions, versionsIn } from "@/lib/core/features/activity/contents";
import { findCycle } from "@/lib/core/features/tasks/graph/find-cycle";
import { dependenciesOf } from "@/lib/core/features/tasks/settle/task-change";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { MemoryRow } from "@/lib/db/schema/memories";
import type { Undo } from "./plan";

/** What ties a memory to others. */
type Ties = Pick<MemoryRow, "parent_key" | "status" | "metadata">;

const TIES: SQL = sql`jsonb_build_object('parent_key', parent_key, 'status', status,
  'metadata', jsonb_build_object('depends_on', metadata -> 'depends_on'))`;

function signatureOf(ties: Ties): string {
  return JSON.stringify([ties.parent_key, ties.status !== null && dependenciesOf(ties)]);
}

function parentCycle(graph: Map<string, Ties>): string[] | null {
  const seen = new Set<string>();
  for (const start of graph.keys()) {
    const path: string[] = [];
    let key: string | null | undefined = start;
    for (; key && !seen.has(key); key = graph.get(key)?.parent_key) {
      seen.add(key);
      path.push(key);
    }
    if (key && path.includes(key)) return path.slice(path.indexOf(key));
  }
  return null;
}

function taskCycle(graph: Map<string, Ties>): string[] | null {
  const tasks = [...graph].filter(([, { status }]) => status !== null);
  return findCycle(
    tasks.map(([key, ties]) => ({ key, parent_key: ties.parent_key, depends_on: dependenciesOf(ties) })),
  );
}

/** The undos that must be left out, because with what others have done since they would close a circle. */
export async function findCircular(ctx: BankContext, undos: Undo[]): Promise<Set<Undo>> {
  const rewritten = undos.filter(({ current, target }) => target.version !== current.version);
  const tiesOf = await readVersions<Ties>(
    ctx,
    rewritten.flatMap(({ current, target }) => versionsIn(ctx.bank.id, current.id, [target])),
    TIES,
  );
  const moving = new Map<string, { undo: Undo; ties: Ties }>();
  for (const undo of rewritten) {
    const ties = tiesOf(undo.current.id, undo.target.version, ctx.bank.id);
    if (ties && signatureOf(ties) !== signatureOf(undo.current)) moving.set(undo.current.key, { undo, ties });
  }
  const circular = new Set<Undo>();
  if (moving.size === 0) return circular;

  const { rows } = await ctx.db.execute<{ key: string; ties: Ties }>(sql`
    select key, ${TIES} as ties from memories
    where bank_id = ${ctx.bank.id} and (parent_key is not null or status is not null)`);
  const retired = new Set(
    undos.filter(({ action }) => action === "archive").map(({ current }) => current.key),
  );
  const staying = rows.map(
    ({ key, ties }) => [key, retired.has(key) ? { ...ties, status: null } : ties] as const,
  );
  for (;;) {
    const graph = new Map([...staying, ...[...moving].map(([key, { ties }]) => [key, ties] as const)]);
    const culprits = (parentCycle(graph) ?? taskCycle(graph) ?? []).flatMap((key) => moving.get(key) ?? []);
    if (culprits.length === 0) return circular;
    for (const { undo } of culprits) {
      circular.add(undo);
      moving.delete(undo.current.key);
    }
  }
}
