"use client";

import { type ReactNode, useState } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { SearchInput } from "@/components/ui/input";
import type { Task } from "@/lib/contract/schemas/task";
import { matchesSearch, nameOf } from "./task-look";

const MAX_SHOWN = 50;

interface TaskChecklistProps {
  tasks: Task[];
  chosen: readonly string[];
  onToggle: (key: string, isChosen: boolean) => void;
}

/** Picks the tasks that another waits for. */
export function TaskChecklist({ tasks, chosen, onToggle }: TaskChecklistProps): ReactNode {
  const [search, setSearch] = useState("");
  // Sorted once, so that a row does not jump away when it is ticked.
  const [first] = useState(() => new Set(chosen));
  const found = tasks
    .filter((task) => matchesSearch(task, search))
    .sort((a, b) => Number(first.has(b.key)) - Number(first.has(a.key)));

  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium text-xs">Waits for</legend>
      {tasks.length > 6 && (
        <SearchInput label="Find a task" value={search} onChange={(event) => setSearch(event.target.value)} />
      )}
      <div className="max-h-56 space-y-2 overflow-y-auto rounded-md border p-2.5">
        {found.slice(0, MAX_SHOWN).map((task) => (
          <Checkbox
            key={task.key}
            label={nameOf(task)}
            checked={chosen.includes(task.key)}
            onCheckedChange={(isChosen) => onToggle(task.key, isChosen)}
          />
        ))}
        {found.length === 0 && <p className="text-muted">No other tasks.</p>}
        {found.length > MAX_SHOWN && (
          <p className="text-muted text-xs">Search to see the other {found.length - MAX_SHOWN}.</p>
        )}
      </div>
    </fieldset>
  );
}
