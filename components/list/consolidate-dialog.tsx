"use client";

import { type ReactNode, useState } from "react";
import { useChange } from "@/components/data/hooks";
import { useUndo } from "@/components/data/undo";
import { MemoryMarks } from "@/components/memory/badges";
import { MemoryLine } from "@/components/memory/text-line";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { TextareaField, TextField } from "@/components/ui/field";
import { FormFooter } from "@/components/ui/form-footer";
import { plural } from "@/components/ui/format";
import { Notice } from "@/components/ui/states";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";

interface ConsolidateDialogProps {
  bank: string;
  memories: MemoryPreview[];
  open: boolean;
  onOpenChange: (open: boolean) => void;
  onDone: () => void;
}

export function ConsolidateDialog({
  bank,
  memories,
  open,
  onOpenChange,
  onDone,
}: ConsolidateDialogProps): ReactNode {
  const offerUndo = useUndo();
  const consolidate = useChange("consolidateMemories", {
    silent: true,
    onSuccess: ({ parent, children_updated }, _input, requestId) => {
      offerUndo(`Consolidated ${plural(children_updated, "memory", "memories")} into ${parent.key}`, {
        bank,
        requestId,
      });
      onOpenChange(false);
      onDone();
    },
  });

  const [blank, setBlank] = useState<string>();
  const errorAt = (field: string): string | undefined => (blank === field ? "Fill this in." : undefined);

  function submit(form: FormData): void {
    const missing = ["summary", "key"].find((field) => String(form.get(field)).trim() === "");
    setBlank(missing);
    if (missing) return;
    consolidate.mutate({
      bank,
      memory_keys: memories.map((memory) => memory.key),
      parent_key: String(form.get("key")).trim(),
      summary: String(form.get("summary")).trim(),
      archive_children: form.has("archive"),
      replace: false,
    });
  }

  return (
    <Dialog
      open={open}
      onOpenChange={onOpenChange}
      size="lg"
      title={`Consolidate ${plural(memories.length, "memory", "memories")}`}
      description="Write one summary to stand for them. They are kept, nested under it and linked to it."
      onSubmit={submit}
      footer={<FormFooter submitLabel="Consolidate" loading={consolidate.isPending} />}
    >
      <ul aria-label="Sources" className="max-h-44 divide-y overflow-y-auto rounded-md border">
        {memories.map((memory) => (
          <li key={memory.id} className="flex items-center gap-1.5 px-2.5 py-1.5">
            <p className="wrap-anywhere line-clamp-2">
              <MemoryLine memory={memory} />
            </p>
            <MemoryMarks memory={memory} />
          </li>
        ))}
      </ul>
      <TextareaField label="Summary" name="summary" required rows={4} error={errorAt("summary")} />
      <TextField label="Key" name="key" required placeholder="deploy/summary" error={errorAt("key")} />
      <Checkbox
        label="Archive the sources"
        name="archive"
        defaultChecked
        hint="Locked and permanent memories stay active, and the summary gains their protection."
      />
      {consolidate.error && <Notice tone="danger">{consolidate.error.message}</Notice>}
    </Dialog>
  );
}
