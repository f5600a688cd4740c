import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { TaskCounts } from "@/lib/contract/schemas/task";
import { colorOf, LOOKS } from "./task-look";

const SHOWN = ["completed", "running", "failed", "blocked"] as const;

export function ProgressBar({ counts, className }: { counts: TaskCounts; className?: string }): ReactNode {
  const caption = SHOWN.filter((status) => counts[status] > 0).map((status) => `${counts[status]} ${status}`);
  return (
    <div
      role="progressbar"
      aria-label="Completed tasks"
      aria-valuemin={0}
      aria-valuemax={counts.total}
      aria-valuenow={counts.completed}
      title={caption.join(", ")}
      className={cn("flex h-1.5 overflow-hidden rounded-full bg-strong", className)}
    >
      {SHOWN.map((status) => (
        <div
          key={status}
          className="motion-safe:transition-[width]"
          style={{
            width: `${(100 * counts[status]) / Math.max(1, counts.total)}%`,
            background: colorOf(LOOKS[status].tone),
          }}
        />
      ))}
    </div>
  );
}
