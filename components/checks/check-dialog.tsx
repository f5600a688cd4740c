"use client";

import { type ReactNode, useState } from "react";
import { call } from "@/components/data/call";
import { useChange, useOperation, useRefresh } from "@/components/data/hooks";
import { MemoryFinder } from "@/components/memory/memory-finder";
import { isGeneratedKey, lineOf, type Titled, titleOf } from "@/components/memory/title";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { SelectField, TextareaField } from "@/components/ui/field";
import { FormFooter } from "@/components/ui/form-footer";
import { Notice } from "@/components/ui/states";
import { TagInput } from "@/components/ui/tag-input";
import { toast, toastError } from "@/components/ui/toast";
import { useDebounced } from "@/components/ui/use-debounced";
import type { Check } from "@/lib/contract/schemas/check";
import { missingTitleOf } from "./missing-title";

const SUGGESTIONS = 5;

interface CheckDialogProps {
  bank: string;
  /** The banks that it could be saved in instead. A check belongs to one. */
  banks?: { id: string; name: string }[];
  /** With an id, it is the check being edited. */
  draft: Partial<Check>;
  /** The memories that the draft expects. */
  known?: Titled[];
  onClose: () => void;
  onSaved?: () => void;
}

function haveSameTags(a: string[], b: string[]): boolean {
  return JSON.stringify(a.toSorted()) === JSON.stringify(b.toSorted());
}

export function CheckDialog({
  banks = [],
  draft,
  known = [],
  onClose,
  onSaved,
  ...props
}: CheckDialogProps): ReactNode {
  const [bank, setBank] = useState(props.bank);
  const [query, setQuery] = useState(draft.query ?? "");
  const [tags, setTags] = useState(draft.tags ?? []);
  const [picks, setPicks] = useState(new Map<string, { memory: Titled; isExpected: boolean }>());
  const asked = useDebounced(query).trim();
  const found = useOperation(
    "previewRecall",
    asked ? { banks: [bank], query: asked, tags, limit: SUGGESTIONS } : null,
    { keepPrevious: true },
  );
  // Saving replaces the check that has this query and these tags, so what that one expects must be on screen first.
  const stored = useOperation("listChecks", asked ? { bank, query: asked } : null);
  const existing = stored.data?.checks.find(
    (check) => check.id !== draft.id && haveSameTags(check.tags, tags),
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

  const given = new Set([...(draft.expected ?? []), ...(existing?.expected ?? [])]);
  const results = found.data?.results.filter((result) => result.bank_id === bank) ?? [];
  const picked = [...picks.values()].map(({ memory }) => memory);
  const memories = new Map(
    [...results, ...picked, ...known, ...(stored.data?.memories ?? [])].map((memory): [string, Titled] => [
      memory.key,
      memory,
    ]),
  );
  const offered = [...new Set([...given, ...results.map(({ key }) => key), ...picks.keys()])];
  const expected = offered.filter((key) => picks.get(key)?.isExpected ?? given.has(key));
  const pick = (memory: Titled, isExpected: boolean): void =>
    setPicks(new Map(picks).set(memory.key, { memory, isExpected }));
  const canSave = expected.length > 0 && stored.data !== undefined && asked === query.trim();
  const error = save.error ?? found.error ?? stored.error;

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title={draft.id ? "Edit check" : "New check"}
      description="A query, and the memories that it should find."
      onSubmit={() => save.mutate({ bank, checks: [{ query, tags, expected }] })}
      footer={<FormFooter submitLabel="Save check" loading={save.isPending} disabled={!canSave} />}
    >
      <TextareaField
        label="Query"
        rows={2}
        required
        value={query}
        onChange={(event) => setQuery(event.target.value)}
      />
      {banks.length > 1 && (
        <SelectField
          label="Bank"
          hint="A check searches one bank."
          options={banks.map(({ id, name }) => ({ value: id, label: name }))}
          value={bank}
          onChange={(event) => {
            setBank(event.target.value);
            setPicks(new Map());
          }}
        />
      )}
      <TagInput label="Tags" hint="As the agent would send them." value={tags} onChange={setTags} />
      {existing && (
        <Notice>This query has a check already. What it should find is ticked, and saving updates it.</Notice>
      )}
      <fieldset className="flex min-w-0 flex-col items-start gap-2">
        <legend className="mb-2 font-medium text-xs">Should find</legend>
        {offered.map((key) => {
          const memory = memories.get(key);
          return (
            <Checkbox
              key={key}
              label={memory ? titleOf(memory) : missingTitleOf(key)}
              hint={
                memory &&
                !isGeneratedKey(key) && <span className="wrap-anywhere line-clamp-1">{lineOf(memory)}</span>
              }
              checked={expected.includes(key)}
              onCheckedChange={(checked) => pick(memory ?? { key, text: missingTitleOf(key) }, checked)}
            />
          );
        })}
        <MemoryFinder label="Find a memory" banks={[bank]} onPick={(memory) => pick(memory, true)} />
      </fieldset>
      {error && <Notice tone="danger">{error.message}</Notice>}
    </Dialog>
  );
}
