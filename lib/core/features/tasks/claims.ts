import { and, eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { anyOf } from "@/lib/db/by-bank";
import { type TaskState, taskStates } from "@/lib/db/schema/tasks";
import { findState, quoted, requireTask } from "./lookup";
import type { TaskRow } from "./settle/task-change";

type ClaimFields = Partial<Pick<TaskState, "claim_id" | "worker" | "lease_expires_at" | "attempts">>;

export function leaseEnd(ctx: BankContext, seconds: number): Date {
  return new Date(ctx.now.getTime() + seconds * 1000);
}

export async function saveClaim(ctx: BankContext, key: string, claim: ClaimFields): Promise<void> {
  await ctx.db
    .update(taskStates)
    .set(claim)
    .where(and(eq(taskStates.bank_id, ctx.bank.id), eq(taskStates.key, key)));
}

/** Ends the claims on running tasks as if their leases had run out, so that any worker can take them. */
export async function reopenTasks(ctx: BankContext, memoryIds: string[]): Promise<void> {
  if (memoryIds.length === 0) return;
  await ctx.db
    .update(taskStates)
    .set({ claim_id: null, worker: null, lease_expires_at: ctx.now })
    .where(
      and(
        eq(taskStates.bank_id, ctx.bank.id),
        anyOf(taskStates.memory_id, memoryIds),
        eq(taskStates.status, "running"),
        eq(taskStates.subtasks, 0),
      ),
    );
}

export interface Holding {
  task: TaskRow;
  worker: string;
}

/**
 * The task, if this claim is still its latest. The id is what fences a worker out, not the clock: a late
 * worker keeps its work as long as nobody else has taken the task.
 */
export async function requireClaim(ctx: BankContext, key: string, claimId: string): Promise<Holding> {
  const task = await requireTask(ctx, key);
  const state = await findState(ctx, key);
  if (state?.claim_id === claimId) return { task, worker: state.worker ?? "" };
  const since = state?.worker ? `${quoted([state.worker])} has claimed it since` : `it is now ${task.status}`;
  throw claimLost(key, since);
}

export function claimLost(key: string, why: string): CairnError {
  return new CairnError(
    "conflict",
    `That claim no longer holds ${quoted([key])}: ${why}. Stop working on it, and claim another task.`,
  );
}

export async function requireRunningClaim(ctx: BankContext, key: string, claimId: string): Promise<Holding> {
  const holding = await requireClaim(ctx, key, claimId);
  if (holding.task.status !== "running") throw claimLost(key, `you already marked it ${holding.task.status}`);
  return holding;
}
