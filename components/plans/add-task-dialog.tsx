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
import { explainRefusal, usePlanActions } from "./plan-actions";
import { TaskChecklist } from "./task-checklist";
import { quotedNameOf, shortKey } from "./task-look";

interface AddTaskDialogProps {
  tasks: Task[];
  parent?: Task;
  onClose: () => void;
}

export function AddTaskDialog({ tasks, parent, onClose }: AddTaskDialogProps): ReactNode {
  const bank = useBank().id;
  const { planKey } = usePlanActions();
  const [description, setDescription] = useState("");
  const [dependencies, setDependencies] = useState<string[]>([]);
  const add = useChange("addTasks", { silent: true, onSuccess: onClose });
  const [typedKey, setTypedKey] = useState("");
  const taken = new Set(tasks.map((task) => shortKey(task.key, planKey)));
  const suggestedKey = keyFromText(description, taken);
  const isTaken = taken.has(typedKey.trim()) && !add.isPending;

  function submit(): void {
    const key = typedKey.trim() || suggestedKey;
    add.mutate({
      bank,
      plan_key: planKey,
      tasks: [{ key, description: description.trim(), depends_on: dependencies, parent: parent?.key }],
    });
  }

  function toggle(key: string, isChosen: boolean): void {
    setDependencies(isChosen ? [...dependencies, key] : dependencies.filter((other) => other !== key));
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={parent ? `Add a subtask to ${quotedNameOf(parent)}` : "Add a task"}
      onSubmit={submit}
      footer={
        <FormFooter
          submitLabel="Add task"
          loading={add.isPending}
          disabled={isTaken || description.trim() === ""}
        />
      }
    >
      <TextField
        label="What to do"
        required
        value={description}
        onChange={(event) => setDescription(event.target.value)}
      />
      <TextField
        label="Key"
        hint="The name that agents use for it."
        error={isTaken ? "Another task of this plan has that key." : null}
        placeholder={description && suggestedKey}
        value={typedKey}
        onChange={(event) => setTypedKey(event.target.value)}
      />
      <TaskChecklist
        tasks={tasks.filter(({ key }) => key !== parent?.key)}
        chosen={dependencies}
        onToggle={toggle}
      />
      {add.error && <Notice tone="danger">{explainRefusal(add.error)}</Notice>}
    </Dialog>
  );
}
