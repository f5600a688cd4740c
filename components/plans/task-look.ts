import {
  Circle,
  CircleCheck,
  CircleDot,
  CirclePause,
  CirclePlay,
  CircleX,
  Hourglass,
  Lock,
  type LucideIcon,
} from "lucide-react";
import { isGeneratedKey, oneLine } from "@/components/memory/title";
import type { Tone } from "@/components/ui/badge";
import type { Plan, Task } from "@/lib/contract/schemas/task";

export interface Look {
  label: string;
  icon: LucideIcon;
  tone: Tone;
}

/** A task's status, refined by what its plan says about it. Each has its own icon, so colour is never alone. */
export const LOOKS = {
  pending: { label: "Waiting", icon: Circle, tone: "neutral" },
  ready: { label: "Ready", icon: CirclePlay, tone: "violet" },
  running: { label: "Running", icon: CircleDot, tone: "info" },
  abandoned: { label: "Lease ran out", icon: Hourglass, tone: "violet" },
  completed: { label: "Completed", icon: CircleCheck, tone: "success" },
  failed: { label: "Failed", icon: CircleX, tone: "danger" },
  blocked: { label: "Blocked", icon: CirclePause, tone: "warning" },
  stuck: { label: "Held up", icon: Lock, tone: "warning" },
} satisfies Record<string, Look>;

export function lookOf(task: Task): Look {
  if (task.is_ready) return task.status === "running" && task.worker ? LOOKS.abandoned : LOOKS.ready;
  return task.status === "pending" && task.is_stuck ? LOOKS.stuck : LOOKS[task.status];
}

export function colorOf(tone: Tone): string {
  return tone === "neutral" ? "var(--color-line-strong)" : `var(--color-${tone})`;
}

/** A task's key without its plan's. */
export function shortKey(key: string, planKey: string): string {
  return key.startsWith(`${planKey}/`) ? key.slice(planKey.length + 1) : key;
}

const LONGEST_QUOTED = 48;

/** What a person calls a task: what it says to do, or else its key. */
export function nameOf({ key, description }: Pick<Task, "key" | "description">): string {
  const ownKey = key.slice(key.lastIndexOf("/") + 1);
  return (
    oneLine(description ?? "").replace(/`([^`]+)`/g, "$1") ||
    (isGeneratedKey(ownKey) ? "Untitled task" : ownKey || key)
  );
}

/** For use inside a sentence. */
export function quotedNameOf(task: Pick<Task, "key" | "description">): string {
  const characters = [...nameOf(task)];
  return `“${characters.slice(0, LONGEST_QUOTED).join("")}${characters.length > LONGEST_QUOTED ? "…" : ""}”`;
}

export function titleOfPlan({ key, summary }: Plan): string {
  return summary || (isGeneratedKey(key) ? "Untitled plan" : key);
}

export function matchesSearch(task: Task, search: string): boolean {
  return [task.key, task.description, task.worker]
    .join(" ")
    .toLowerCase()
    .includes(search.trim().toLowerCase());
}
