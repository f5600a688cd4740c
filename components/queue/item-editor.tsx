"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { TextareaField } from "@/components/ui/field";
import { valueText } from "@/components/ui/format";
import { useShortcut } from "@/components/ui/use-shortcut";
import { parseJson } from "@/lib/contract/json";
import type { QueueItem } from "@/lib/contract/schemas/queue";
import { acceptEdited, type Choice, mergeInto, mergeTarget } from "./choices";
import { setEdit, useEdits } from "./edits";
import { isPair } from "./items";

/** How an item is settled with a text that the person writes. */
export interface Rewrite {
  shortcut: string;
  label: string;
  fieldLabel: string;
  submitLabel: string;
  start: string;
  /** Throws if the text cannot be used. */
  choiceFor: (text: string) => Choice;
}

export function rewriteOf(item: QueueItem): Rewrite | undefined {
  if (item.kind === "held" && "value" in item.proposal.changes) {
    const { value } = item.proposal.changes;
    const isText = typeof value === "string";
    return {
      shortcut: "e",
      label: "Edit",
      fieldLabel: isText ? "Text to accept" : "JSON to accept",
      submitLabel: "Accept edited",
      start: valueText(value),
      choiceFor: (text) => acceptEdited(isText ? text : parseJson(text)),
    };
  }
  const target = isPair(item) && mergeTarget(item);
  if (!isPair(item) || !target) return undefined;
  return {
    shortcut: "m",
    label: "Merge",
    fieldLabel: "One text in place of both",
    submitLabel: "Save merged",
    start: `${item.newer.excerpt}\n${item.older.excerpt}`,
    choiceFor: (text) => mergeInto(target, text),
  };
}

interface ItemEditorProps {
  itemId: string;
  rewrite: Rewrite;
  onSettle: (choice: Choice) => Promise<boolean>;
  onClose: () => void;
}

export function ItemEditor({ itemId, rewrite, onSettle, onClose }: ItemEditorProps): ReactNode {
  const text = useEdits().get(itemId) ?? rewrite.start;
  const [error, setError] = useState<string | null>(null);

  async function submit(): Promise<void> {
    if (text.trim() === "") return setError("This is empty. Write what should be remembered, or cancel.");
    try {
      // The text is kept until it is saved, so a refusal cannot lose it.
      if (await onSettle(rewrite.choiceFor(text))) setEdit(itemId, null);
    } catch (problem) {
      setError((problem as Error).message);
    }
  }
  function cancel(): void {
    setEdit(itemId, null);
    onClose();
  }
  useShortcut("mod+enter", submit, { whileTyping: true, once: true });
  useShortcut("escape", cancel, { whileTyping: true });

  return (
    <div className="flex flex-col gap-2 border-t p-3">
      <TextareaField
        label={rewrite.fieldLabel}
        hint="Ctrl or ⌘ + Enter saves. Esc discards the edit."
        error={error}
        autoFocus
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        value={text}
        onChange={({ target: { value } }) => {
          setError(null);
          setEdit(itemId, value);
        }}
      />
      <div className="flex gap-2">
        <Button size="sm" variant="primary" onClick={submit}>
          {rewrite.submitLabel}
        </Button>
        <Button size="sm" onClick={cancel}>
          Cancel
        </Button>
      </div>
    </div>
  );
}
