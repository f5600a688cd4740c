"use client";

import { type ReactNode, useEffect, useState } from "react";
import type { MemoryForm } from "@/components/data/memory-form";
import { Diff } from "@/components/diff/diff";
import { FIELD_LABELS } from "@/components/memory/labels";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { CONTENT_FIELDS } from "@/lib/contract/content-fields";
import type { Memory } from "@/lib/contract/schemas/memory";
import { formOf } from "./form";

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
  /** Those that both have changed. */
  fields: (keyof MemoryForm)[];
  /** May throw an error that says what to fix. */
  onKeepMine: () => void;
  onKeepTheirs: () => void;
}

export function Conflict({ theirs, mine, fields, onKeepMine, onKeepTheirs }: ConflictProps): ReactNode {
  const [inputError, setInputError] = useState<string>();
  const stored = formOf(theirs);
  // A change of settings makes no version, so the memory does not name who made it.
  const isRewritten = CONTENT_FIELDS.some((field) => fields.includes(field));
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
      <Notice
        tone="warning"
        title={`${isRewritten ? theirs.author.name : "Someone"} changed this while you were editing`}
      >
        Your changes are not saved yet. If you save them, theirs stay in the history. You can also merge the
        two below first.
      </Notice>
      {fields.map((field) => (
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
