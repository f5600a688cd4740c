import type { BankContext } from "@/lib/core/kernel/context/context";
import type { Change } from "@/lib/core/memory/rows/change";
import { reopenTasks } from "./claims";
import { refuseCycles } from "./settle/cycles";
import { countWaiting, passOnCompletion, replaceDependencies } from "./settle/dependencies";
import { settleParents } from "./settle/parents";
import { saveStates } from "./settle/states";
import { isRewired, taskChangesOf } from "./settle/task-change";

const FROM_THE_PAST = new Set(["memory.restore_version", "memory.import"]);

/**
 * Keeps plans right after any change to memories, by whatever route it came. A memory is a task while it has
 * a status. A status change costs the same in a plan of any size: only its neighbours' counts are adjusted.
 */
export async function settleTasks(ctx: BankContext, changes: Change[]): Promise<void> {
  const tasks = taskChangesOf(changes);
  if (tasks.length === 0) return;

  await saveStates(ctx, tasks);
  await passOnCompletion(ctx, tasks);

  const rewired = tasks.filter(isRewired);
  if (rewired.length > 0) {
    await replaceDependencies(ctx, rewired);
    await countWaiting(ctx, rewired);
    await refuseCycles(ctx, rewired);
  }
  await settleParents(ctx, tasks);

  // A `running` that comes back from the past, or from a file, brings no worker with it.
  const unattended = tasks.flatMap(({ before, after, undo }) =>
    after?.status === "running" && before?.status !== "running" && (undo || FROM_THE_PAST.has(ctx.operation))
      ? [after.id]
      : [],
  );
  await reopenTasks(ctx, unattended);
}
