"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useChange } from "@/components/data/hooks";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { TextareaField, TextField } from "@/components/ui/field";
import { FormFooter } from "@/components/ui/form-footer";
import { Notice } from "@/components/ui/states";
import type { NewTask } from "@/lib/contract/schemas/task";
import { keyFromText } from "./key-from-text";
import { planHref } from "./search-params";

export function CreatePlanDialog({ bankId, onClose }: { bankId: string; onClose: () => void }): ReactNode {
  const router = useRouter();
  const [goal, setGoal] = useState("");
  const [lines, setLines] = useState("");
  const create = useChange("createTaskGraph", {
    silent: true,
    onSuccess: ({ plan }) => router.push(planHref(bankId, plan.key)),
  });

  const isKeyTaken = create.error?.code === "conflict";

  function submit(form: FormData): void {
    create.mutate({
      bank: bankId,
      plan_key: String(form.get("key")).trim() || keyFromText(goal),
      plan_summary: goal.trim(),
      tasks: tasksFromLines(lines, form.has("in_order")),
      replace: false,
    });
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="New plan"
      onSubmit={submit}
      footer={
        <FormFooter
          submitLabel="Create plan"
          loading={create.isPending}
          disabled={goal.trim() === "" || lines.trim() === ""}
        />
      }
    >
      <TextField label="Goal" required value={goal} onChange={(event) => setGoal(event.target.value)} />
      <TextField
        label="Key"
        name="key"
        placeholder={goal && keyFromText(goal)}
        hint="The name that agents use for it."
        error={isKeyTaken ? create.error?.message : null}
      />
      <TextareaField
        label="Tasks"
        value={lines}
        onChange={(event) => setLines(event.target.value)}
        required
        rows={6}
        hint="One on each line. You can draw dependencies next."
      />
      <Checkbox label="Each task waits for the one above" name="in_order" />
      {create.error && !isKeyTaken && <Notice tone="danger">{create.error.message}</Notice>}
    </Dialog>
  );
}

function tasksFromLines(text: string, inOrder: boolean): NewTask[] {
  const keys = new Set<string>();
  const tasks: NewTask[] = [];
  for (const description of text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)) {
    const key = keyFromText(description, keys);
    const above = tasks.at(-1);
    keys.add(key);
    tasks.push({ key, description, depends_on: inOrder && above ? [above.key] : [] });
  }
  return tasks;
}
