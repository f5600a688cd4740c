"use client";

import { type ReactNode, useId, useState } from "react";
import { Textarea } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { CodeField } from "./code-field";
import { convertValue, type FormProps } from "./form";

const FORMATS = [
  { value: "text", label: "Text" },
  { value: "json", label: "JSON" },
] as const;

const LONG_TEXT = 20_000;

export function ValueField({ form: { value }, edit, readOnly }: FormProps): ReactNode {
  const id = useId();
  // A textarea slows down on long text and silently rewrites carriage returns. The code editor does neither.
  const [startedLong] = useState(value.text.length > LONG_TEXT);
  const needsCodeEditor = value.format === "json" || startedLong || value.text.includes("\r");
  const setText = (text: string): void => edit({ value: { format: value.format, text } });

  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-end justify-between">
        <label htmlFor={id} className="font-medium text-xs">
          Value
        </label>
        <Segmented
          label="Format"
          size="sm"
          options={FORMATS}
          value={value.format}
          onChange={(format) => format !== value.format && edit({ value: convertValue(value) })}
          disabled={readOnly}
        />
      </div>
      {needsCodeEditor ? (
        <CodeField
          key={value.format}
          label="Value"
          language={value.format}
          text={value.text}
          onChange={setText}
          readOnly={readOnly}
        />
      ) : (
        <Textarea
          id={id}
          value={value.text}
          onChange={(event) => setText(event.target.value)}
          readOnly={readOnly}
          className="field-sizing-content max-h-[50dvh] min-h-28 py-2"
        />
      )}
    </div>
  );
}
