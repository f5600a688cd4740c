"use client";

import type { ReactNode } from "react";
import { TextField } from "@/components/ui/field";
import { fromLocalInput, toLocalInput } from "@/components/ui/format";

interface TimeFieldProps {
  label: string;
  value: string | null;
  onChange: (time: string | null) => void;
}

export function TimeField({ label, value, onChange }: TimeFieldProps): ReactNode {
  return (
    <TextField
      label={label}
      type="datetime-local"
      step={1}
      max="9999-12-31T23:59:59"
      className="w-full sm:w-56"
      value={toLocalInput(value)}
      onChange={(event) => onChange(fromLocalInput(event.target.value))}
    />
  );
}
