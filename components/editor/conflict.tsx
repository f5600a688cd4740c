"use client";

import { type ReactNode, useEffect, useState } from "react";
import type { MemoryForm } from "@/components/data/memory-form";
import { Diff } from "@/components/diff/diff";
import { FIELD_LABELS } from "@/components/memory/labels";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import type { Memory } from "@/lib/contract/schemas/memory";
import { changedFields, formOf } from "./form";

const CONFLICT_ID = "memory-conflict";

export function showConflict(): void {
  document.getElementById(CONFLICT_ID)?.scrollIntoView({ block: "nearest" });
}

function shown(form: MemoryForm, field: keyof MemoryForm): unknown {
  return field === "value" ? form.value.text : form[field];
}

interface ConflictProps {
  theirs: Memory;
  mine: MemoryForm;
  /** May throw an error that says what to fix. */
  onKeepMine: () => void;
  onKeepTheirs: () => void;
}

export function Conflict({ theirs, mine, onKeepMine, onKeepTheirs }: ConflictProps): ReactNode {
  const [inputError, setInputError] = useState<string>();
  const stored = formOf(theirs);
  useEffect(showConflict, []);

  function keepMine(): void {
    try {
      onKeepMine();
    } catch (problem) {
      setInputError((problem as Error).message);
    }
  }

  return (
    <section
      id={CONFLICT_ID}
      aria-label="Conflicting change"
      className="flex scroll-mt-4 flex-col gap-3 border-b pb-4"
    >
      <Notice tone="warning" title={`${theirs.author.name} changed this while you were editing`}>
        Your changes are not saved yet. If you save them, version {theirs.version} stays in the history. You
        can also merge the two below first.
      </Notice>
      {changedFields(mine, stored).map((field) => (
        <div key={field} className="space-y-1.5">
          <h3 className="font-medium text-xs">{FIELD_LABELS[field]}</h3>
          <Diff
            before={shown(stored, field)}
            after={shown(mine, field)}
            beforeLabel={`Theirs, version ${theirs.version}`}
            afterLabel="Yours"
            isCode={field === "metadata" || (field === "value" && mine.value.format === "json")}
          />
        </div>
      ))}
      {inputError && <Notice tone="danger">{inputError}</Notice>}
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" onClick={keepMine}>
          Save mine
        </Button>
        <Button onClick={onKeepTheirs}>Keep theirs</Button>
      </div>
    </section>
  );
}
