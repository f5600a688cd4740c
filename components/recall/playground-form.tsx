"use client";

import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { BanksPicker } from "@/components/banks/bank-picker";
import { parseCap, playgroundParams } from "@/components/navigation/playground-params";
import { TextareaField, TextField } from "@/components/ui/field";
import { Segmented } from "@/components/ui/segmented";
import { TagInput } from "@/components/ui/tag-input";

const BUDGETS = [
  { value: "low", label: "Low" },
  { value: "mid", label: "Mid" },
  { value: "high", label: "High" },
] as const;

export function PlaygroundForm({
  query,
  onQuery,
}: {
  query: string;
  onQuery: (query: string) => void;
}): ReactNode {
  const [params, setParams] = useQueryStates(playgroundParams);
  // The field shows the cap in use, except while something that is no cap is being typed.
  const [unusable, setUnusable] = useState<string | null>(null);

  function changeCap(text: string): void {
    const cap = parseCap(text.trim());
    setUnusable(cap === null ? text : null);
    if (cap !== null) void setParams({ cap });
  }

  return (
    <div className="flex flex-col gap-4">
      <TextareaField
        label="Query"
        rows={4}
        placeholder="A question, or a whole task prompt"
        value={query}
        onChange={(event) => onQuery(event.target.value)}
      />
      <BanksPicker
        label="Banks"
        placeholder="All but users' banks"
        value={params.bank}
        onChange={(bank) => setParams({ bank })}
      />
      <TagInput
        label="Tags"
        hint="Such as branch:main. Each bank applies them by its kind."
        value={params.tag}
        onChange={(tag) => setParams({ tag })}
      />
      <TagInput
        label="Primers"
        hint="Their keys. They open the block."
        value={params.primer}
        onChange={(primer) => setParams({ primer })}
      />
      <div className="flex items-start gap-3">
        <div className="flex flex-col gap-1.5">
          <span aria-hidden className="font-medium text-xs">
            Budget
          </span>
          <Segmented
            label="Budget"
            options={BUDGETS}
            value={params.budget}
            onChange={(budget) => setParams({ budget })}
          />
        </div>
        <TextField
          label="Cap in bytes"
          className="flex-1"
          inputMode="numeric"
          value={unusable ?? params.cap}
          onBlur={() => setUnusable(null)}
          error={unusable === null ? null : `Enter a whole number above 0. The cap is still ${params.cap}.`}
          onChange={(event) => changeCap(event.target.value)}
        />
      </div>
    </div>
  );
}
