import * as contract from "@/lib/contract/queue";
import { type QueueCounts, type QueueItem, QueueKind } from "@/lib/contract/schemas/queue";
import { requirePermission } from "@/lib/core/kernel/access/actor";
import { implement } from "@/lib/core/kernel/request/implement";
import { credentials } from "./kinds/credentials";
import { heldChanges } from "./kinds/held";
import { failedJobs } from "./kinds/jobs";
import { likelyJunk } from "./kinds/junk";
import { conflicts, repeats } from "./kinds/pairs";
import { stuckTasks } from "./kinds/tasks";
import { openScope, type Scope, type Waiting } from "./scope";

const KINDS: Record<QueueKind, (scope: Scope) => Promise<Waiting>> = {
  held: heldChanges,
  conflict: conflicts,
  credential: credentials,
  repeat: repeats,
  junk: likelyJunk,
  task: stuckTasks,
  job: failedJobs,
};

/** Counts every kind, and loads up to `limit` items of the kind that is `only` wanted, or of all. */
async function readQueue(
  scope: Scope,
  limit: number,
  only?: QueueKind,
): Promise<{ items: QueueItem[]; counts: QueueCounts }> {
  const items: QueueItem[] = [];
  const counts: [QueueKind, number][] = [];
  for (const kind of QueueKind.options) {
    const { count, load } = await KINDS[kind](scope);
    counts.push([kind, count]);
    const room = (only ?? kind) === kind ? limit - items.length : 0;
    if (count > 0 && room > 0) items.push(...(await load(room)));
  }
  return { items, counts: Object.fromEntries(counts) as QueueCounts };
}

export const listQueue = implement(
  contract.listQueue,
  async (ctx, { bank, kind, limit }) => {
    requirePermission(ctx.actor, "memory:read");
    const scope = await openScope(ctx, bank);
    return { ...(await readQueue(scope, limit, kind)), can_settle: scope.canSettle };
  },
  { transaction: "snapshot" },
);

export const countQueue = implement(
  contract.countQueue,
  async (ctx, { bank }) => ({ counts: (await readQueue(await openScope(ctx, bank), 0)).counts }),
  { ignoresTraces: true },
);
