import { formatCount } from "@/components/ui/format";
import type { Memory } from "@/lib/contract/schemas/memory";
import type { StuckTask } from "./obstacles";
import { quotedNameOf } from "./task-look";

export interface WayOut {
  label: string;
  change: Partial<Pick<Memory, "status" | "is_locked" | "is_archived">>;
  /** Follows the task's name in the toast. */
  outcome: string;
}

const COMPLETE: WayOut = {
  label: "Mark as completed",
  change: { status: "completed" },
  outcome: "is completed",
};
const reopen = (label: string): WayOut => ({
  label,
  change: { status: "pending" },
  outcome: "is pending again",
});

/** The likeliest comes first. */
export const WAYS_OUT: Record<StuckTask["cause"], [WayOut, ...WayOut[]]> = {
  failed: [reopen("Retry"), COMPLETE],
  blocked: [reopen("Unblock"), COMPLETE],
  locked: [{ label: "Unlock", change: { is_locked: false }, outcome: "is unlocked" }, COMPLETE],
  archived: [{ label: "Unarchive", change: { is_archived: false }, outcome: "is unarchived" }, COMPLETE],
  unclosed: [COMPLETE],
  abandoned: [reopen("Release"), COMPLETE],
};

/** Such as `“Run the migration” failed`. */
export function describeObstacle({ task, cause }: StuckTask): string {
  const state = {
    failed: task.attempts > 1 ? `failed after ${formatCount(task.attempts)} attempts` : "failed",
    blocked: "is blocked",
    locked: "is locked, so no worker is handed it",
    archived: "is archived, so no worker is handed it",
    unclosed: "is still open, though its subtasks are all completed",
    abandoned: `was left unfinished by ${task.worker}, and waits for another worker`,
  }[cause];
  return `${quotedNameOf(task)} ${state}`;
}
