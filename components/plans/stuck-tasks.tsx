"use client";

import { TriangleAlert } from "lucide-react";
import { type ReactNode, useContext } from "react";
import { TextLine } from "@/components/memory/text-line";
import { oneLine } from "@/components/memory/title";
import { Button } from "@/components/ui/button";
import { plural } from "@/components/ui/format";
import type { TaskGraph } from "@/lib/contract/schemas/task";
import { describeObstacle, WAYS_OUT } from "./obstacle-wording";
import { type StuckTask, StuckTasksContext } from "./obstacles";
import { usePlanActions } from "./plan-actions";
import { quotedNameOf } from "./task-look";

const MOST_SHOWN = 20;
const rowClass = "flex flex-wrap items-center gap-x-2 gap-y-1 px-4 py-2";

/** Why work has stopped, and the way out, above the plan. A plan that is moving shows nothing. */
export function StuckTasks({ graph: { plan, tasks } }: { graph: TaskGraph }): ReactNode {
  const { canWrite, change } = usePlanActions();
  const stuck = [...useContext(StuckTasksContext).values()];
  const isPaused = plan.status === "blocked" || plan.status === "failed";
  if (plan.is_archived || (stuck.length === 0 && !isPaused)) return null;

  const behind = ({ task }: StuckTask): string[] =>
    tasks.filter((other) => other.held_up_by?.includes(task.key)).map(quotedNameOf);
  return (
    <ul
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
      tabIndex={0}
      aria-label="What holds the plan up"
      className="max-h-[28dvh] shrink-0 divide-y overflow-y-auto border-b -outline-offset-2"
    >
      {isPaused && (
        <li className={rowClass}>
          <Reason
            title={`The plan is ${plan.status === "blocked" ? "paused" : "marked as failed"}, so no task is handed out.`}
          />
          {canWrite && (
            <Button size="sm" onClick={() => change(plan, { status: "pending" }, "Resumed the plan")}>
              Resume
            </Button>
          )}
        </li>
      )}
      {stuck.slice(0, MOST_SHOWN).map((each) => (
        <StuckRow key={each.task.key} stuck={each} behind={behind(each)} />
      ))}
      {stuck.length > MOST_SHOWN && (
        <li className="px-4 py-2 text-muted">And {plural(stuck.length - MOST_SHOWN, "more task")}.</li>
      )}
    </ul>
  );
}

function StuckRow({ stuck, behind }: { stuck: StuckTask; behind: string[] }): ReactNode {
  const { canWrite, change } = usePlanActions();
  const { task, cause, note } = stuck;
  const waiting = new Intl.ListFormat("en").format(
    behind.length > 2 ? [...behind.slice(0, 2), "others"] : behind,
  );
  return (
    <li className={rowClass}>
      <Reason
        title={`${describeObstacle(stuck)}.`}
        aside={waiting && `It holds up ${waiting}.`}
        note={note}
      />
      <div className="flex gap-1 pl-5 empty:hidden">
        {canWrite &&
          WAYS_OUT[cause].map((way, index) => (
            <Button
              key={way.label}
              size="sm"
              variant={index === 0 ? "secondary" : "ghost"}
              aria-label={`${way.label} ${quotedNameOf(task)}`}
              // The next row moves up under the pointer, and must not get a double click's second half.
              onClick={(event) =>
                event.detail > 1 || change(task, way.change, `${quotedNameOf(task)} ${way.outcome}`)
              }
            >
              {way.label}
            </Button>
          ))}
      </div>
    </li>
  );
}

function Reason({ title, aside, note }: { title: string; aside?: string; note?: string | null }): ReactNode {
  return (
    <div className="flex min-w-0 flex-1 basis-72 gap-2">
      <TriangleAlert aria-hidden className="mt-0.75 size-3.5 shrink-0 text-warning" />
      <div className="wrap-anywhere min-w-0">
        <p>
          <span className="font-medium">{title}</span> <span className="text-muted">{aside}</span>
        </p>
        {note && (
          <p className="line-clamp-2" title={note}>
            <TextLine text={oneLine(note)} />
          </p>
        )}
      </div>
    </div>
  );
}
