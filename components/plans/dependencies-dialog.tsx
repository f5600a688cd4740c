"use client";

import { type ReactNode, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange } from "@/components/data/hooks";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/states";
import type { Task } from "@/lib/contract/schemas/task";
import { explainRefusal } from "./plan-actions";
import { TaskChecklist } from "./task-checklist";
import { quotedNameOf } from "./task-look";

interface DependenciesDialogProps {
  task: Task;
  tasks: Task[];
  onClose: () => void;
}

export function DependenciesDialog({ task, tasks, onClose }: DependenciesDialogProps): ReactNode {
  const bank = useBank().id;
  const [chosen, setChosen] = useState(task.depends_on);
  const [problem, setProblem] = useState<string | null>(null);
  const outcome = {
    onSuccess: ({ depends_on }: { depends_on: string[] }): void => setChosen(depends_on),
    onError: (error: Error): void => setProblem(explainRefusal(error)),
  };
  const add = useChange("addDependency", outcome);
  const remove = useChange("removeDependency", outcome);

  function toggle(depends_on: string, isChosen: boolean): void {
    setProblem(null);
    (isChosen ? add : remove).mutate({ bank, key: task.key, depends_on });
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Dependencies of ${quotedNameOf(task)}`}
      description="Each change is saved at once."
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <TaskChecklist tasks={tasks.filter(({ key }) => key !== task.key)} chosen={chosen} onToggle={toggle} />
      {problem && <Notice tone="danger">{problem}</Notice>}
    </Dialog>
  );
}
