import { type ReactNode, useEffect } from "react";
import { readDraft, stopStoring } from "@/components/data/draft-store";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { Notice } from "@/components/ui/states";

/** What was typed into a memory that has since been deleted. */
export function OrphanedDraft({ draftId }: { draftId: string }): ReactNode {
  useEffect(() => stopStoring(draftId), [draftId]);
  const draft = readDraft(draftId);
  if (!draft) return null;
  const { value, ...otherEdits } = draft.edits;
  return (
    <div className="flex min-h-0 flex-col gap-3 p-4">
      <Notice tone="warning" title="This memory was deleted while you were editing">
        Copy what you typed before you close the panel.
      </Notice>
      {value && <CodeSnippet title="Your unsaved value" code={value.text} wrap />}
      {Object.keys(otherEdits).length > 0 && (
        <CodeSnippet title="Your other changes" code={JSON.stringify(otherEdits, null, 2)} wrap />
      )}
    </div>
  );
}
