"use client";

import { Eye, Pencil } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { isMarkdown, StoredText } from "@/components/memory/stored-text";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { CodeField } from "./code-field";
import { convertValue, type FormProps } from "./form";

const FORMATS = [
  { value: "text", label: "Text" },
  { value: "json", label: "JSON" },
] as const;

const LONG_TEXT = 20_000;
/** Headings, lists, code blocks and tables, which are hard to read as they are typed. */
const HAS_LAYOUT = /^ *(?:```|~~~|#{1,6} )|\n *(?:[-+*] |\d+[.)] |\|)/m;

interface ValueFieldProps extends FormProps {
  isTextOnly?: boolean;
  isEdited?: boolean;
  autoFocus?: boolean;
}

/** Enter starts a new line, except where there is no line yet. */
function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const { value, form } = event.currentTarget;
  if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
  if (value !== "" && !event.metaKey && !event.ctrlKey) return;
  event.preventDefault();
  form?.requestSubmit();
}

export function ValueField({
  form: { value },
  edit,
  readOnly,
  isTextOnly,
  isEdited,
  autoFocus,
}: ValueFieldProps): ReactNode {
  const id = useId();
  // A textarea slows down on long text and silently rewrites carriage returns. The code editor does neither.
  const [startedLong] = useState(value.text.length > LONG_TEXT);
  const needsCodeEditor = value.format === "json" || startedLong || value.text.includes("\r");
  const setText = (text: string): void => edit({ value: { format: value.format, text } });

  const canPreview = value.format === "text" && isMarkdown(value.text);
  const [startedAsPreview] = useState(canPreview && !isEdited && !autoFocus && HAS_LAYOUT.test(value.text));
  const [wantsPreview, setWantsPreview] = useState<boolean>();
  const isPreview = canPreview && (wantsPreview ?? startedAsPreview);
  const showSource = readOnly ? "Source" : "Edit text";

  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex min-h-7 items-end gap-1.5">
        <label htmlFor={id} className="mr-auto font-medium text-xs">
          Value
        </label>
        {canPreview && (
          <Button
            size="sm"
            variant="ghost"
            icon={isPreview ? Pencil : Eye}
            onClick={() => setWantsPreview(!isPreview)}
          >
            {isPreview ? showSource : "Preview"}
          </Button>
        )}
        {!isTextOnly && (
          <Segmented
            label="Format"
            size="sm"
            options={FORMATS}
            value={value.format}
            onChange={(format) => format !== value.format && edit({ value: convertValue(value) })}
            disabled={readOnly}
          />
        )}
      </div>
      {isPreview && <StoredText value={value.text} className="rounded-md border px-2.5 py-2" />}
      {!isPreview && needsCodeEditor && (
        <CodeField
          key={value.format}
          label="Value"
          language={value.format}
          text={value.text}
          onChange={setText}
          readOnly={readOnly}
        />
      )}
      {!isPreview && !needsCodeEditor && (
        <Textarea
          id={id}
          value={value.text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={submitOnEnter}
          readOnly={readOnly}
          autoFocus={autoFocus || wantsPreview === false}
          className="field-sizing-content max-h-[50dvh] min-h-20 py-2"
        />
      )}
    </div>
  );
}
