"use client";

import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  options: readonly { value: Value; label: string }[];
  size?: "sm" | "md";
  disabled?: boolean;
  className?: string;
}

/** One choice among a few, all in view. */
export function Segmented<Value extends string>({
  label,
  value,
  onChange,
  options,
  size = "md",
  disabled,
  className,
}: SegmentedProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      disabled={disabled}
      onValueChange={(chosen) => onChange(chosen as Value)}
      className={cn(
        "relative inline-flex w-fit shrink-0 rounded-md bg-strong p-0.5",
        size === "sm" ? "h-7" : "h-8",
        className,
      )}
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          className="whitespace-nowrap rounded-sm px-2.5 font-medium text-muted text-xs hover:text-ink aria-checked:bg-chosen aria-checked:text-ink aria-checked:shadow-xs"
        >
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
