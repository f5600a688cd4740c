"use client";

import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { BanksPicker } from "@/components/banks/bank-picker";
import { playgroundParams } from "@/components/navigation/playground-params";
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
  const [cap, setCap] = useState(String(params.cap));
  const isCap = (text: string): boolean => /^[1-9]\d{0,8}$/.test(text);

  function changeCap(text: string): void {
    setCap(text);
    if (isCap(text)) void setParams({ cap: Number(text) });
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
          value={cap}
          error={isCap(cap) ? null : "A whole number above 0."}
          onChange={(event) => changeCap(event.target.value)}
        />
      </div>
    </div>
  );
}
