"use client";

import { type ReactNode, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange } from "@/components/data/hooks";
import { Dialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/field";
import { FormFooter } from "@/components/ui/form-footer";
import { Notice } from "@/components/ui/states";
import type { Task } from "@/lib/contract/schemas/task";
import { keyFromText } from "./key-from-text";
import { usePlanActions } from "./plan-actions";
import { TaskChecklist } from "./task-checklist";
import { shortKey } from "./task-look";

interface AddTaskDialogProps {
  tasks: Task[];
  parentKey?: string;
  onClose: () => void;
}

export function AddTaskDialog({ tasks, parentKey, onClose }: AddTaskDialogProps): ReactNode {
  const bank = useBank().id;
  const { planKey } = usePlanActions();
  const [description, setDescription] = useState("");
  const [dependencies, setDependencies] = useState<string[]>([]);
  const add = useChange("addTasks", { silent: true, onSuccess: onClose });
  const suggestedKey = keyFromText(description, new Set(tasks.map((task) => shortKey(task.key, planKey))));

  function submit(form: FormData): void {
    const key = String(form.get("key")).trim() || suggestedKey;
    add.mutate({
      bank,
      plan_key: planKey,
      tasks: [{ key, description, depends_on: dependencies, parent: parentKey }],
    });
  }

  function toggle(key: string, isChosen: boolean): void {
    setDependencies(isChosen ? [...dependencies, key] : dependencies.filter((other) => other !== key));
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={parentKey ? `Add a subtask to ${shortKey(parentKey, planKey)}` : "Add a task"}
      onSubmit={submit}
      footer={<FormFooter submitLabel="Add task" loading={add.isPending} />}
    >
      <TextField
        label="What to do"
        required
        value={description}
        onChange={(event) => setDescription(event.target.value)}
      />
      <TextField label="Key" name="key" placeholder={description && suggestedKey} />
      <TaskChecklist
        tasks={tasks.filter(({ key }) => key !== parentKey)}
        chosen={dependencies}
        onToggle={toggle}
      />
      {add.error && <Notice tone="danger">{add.error.message}</Notice>}
    </Dialog>
  );
}
