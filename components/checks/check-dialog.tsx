"use client";

import { type ReactNode, useState } from "react";
import { call } from "@/components/data/call";
import { useChange, useOperation, useRefresh } from "@/components/data/hooks";
import { MemoryFinder } from "@/components/memory/memory-finder";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { TextareaField } from "@/components/ui/field";
import { FormFooter } from "@/components/ui/form-footer";
import { Notice } from "@/components/ui/states";
import { TagInput } from "@/components/ui/tag-input";
import { toast, toastError } from "@/components/ui/toast";
import { useDebounced } from "@/components/ui/use-debounced";
import type { Check } from "@/lib/contract/schemas/check";

const SUGGESTIONS = 5;

interface CheckDialogProps {
  bank: string;
  /** With an id, it is the check being edited. */
  draft: Partial<Check>;
  onClose: () => void;
  onSaved?: () => void;
}

export function CheckDialog({ bank, draft, onClose, onSaved }: CheckDialogProps): ReactNode {
  const [query, setQuery] = useState(draft.query ?? "");
  const [tags, setTags] = useState(draft.tags ?? []);
  const [expected, setExpected] = useState(draft.expected ?? []);
  const [added, setAdded] = useState(expected.map((key) => ({ key, text: "" })));
  const asked = useDebounced(query).trim();
  const found = useOperation(
    "previewRecall",
    asked ? { banks: [bank], query: asked, tags, limit: SUGGESTIONS } : null,
    { keepPrevious: true },
  );
  const refresh = useRefresh();
  const save = useChange("saveChecks", {
    silent: true,
    onSuccess({ checks: [saved] }) {
      // A check is known by its query and tags, so changing those saved a second one.
      if (draft.id && saved?.id !== draft.id)
        void call("deleteCheck", { bank, id: draft.id }).then(refresh, toastError);
      toast("Saved the check");
      onSaved?.();
      onClose();
    },
  });

  const choices = new Map([...added, ...(found.data?.results ?? [])].map(({ key, text }) => [key, text]));
  for (const key of expected) if (!choices.has(key)) choices.set(key, "");
  const toggle = (key: string, isExpected: boolean): void =>
    setExpected([...expected.filter((other) => other !== key), ...(isExpected ? [key] : [])]);

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title={draft.id ? "Edit check" : "New check"}
      description="A query, and the memories that it should find."
      onSubmit={() => save.mutate({ bank, checks: [{ query, tags, expected }] })}
      footer={
        <FormFooter submitLabel="Save check" loading={save.isPending} disabled={expected.length === 0} />
      }
    >
      <TextareaField
        label="Query"
        rows={2}
        required
        value={query}
        onChange={(event) => setQuery(event.target.value)}
      />
      <TagInput label="Tags" hint="As the agent would send them." value={tags} onChange={setTags} />
      <fieldset className="flex min-w-0 flex-col items-start gap-2">
        <legend className="mb-2 font-medium text-xs">Should find</legend>
        {[...choices].map(([key, text]) => (
          <Checkbox
            key={key}
            label={key}
            hint={text && <span className="wrap-anywhere line-clamp-1">{text}</span>}
            checked={expected.includes(key)}
            onCheckedChange={(checked) => toggle(key, checked)}
          />
        ))}
        <MemoryFinder
          label="Find a memory"
          banks={[bank]}
          onPick={({ key, excerpt }) => {
            setAdded([...added, { key, text: excerpt }]);
            toggle(key, true);
          }}
        />
      </fieldset>
      {save.error && <Notice tone="danger">{save.error.message}</Notice>}
    </Dialog>
  );
}
