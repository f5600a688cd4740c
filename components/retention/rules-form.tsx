"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { Button } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/page";
import { useDebounced } from "@/components/ui/use-debounced";
import type { RetentionPreview, RetentionRules } from "@/lib/contract/schemas/retention";
import { PreviewList } from "./preview-list";
import { RuleFields } from "./rule-fields";
import { problemOf, type RuleName } from "./rule-problems";

type Draft = Record<RuleName, string>;

function toDraft(rules: RetentionRules): Draft {
  return Object.fromEntries(
    Object.entries(rules).map(([name, limit]) => [name, String(limit ?? "")]),
  ) as Draft;
}

function toRules(draft: Draft): RetentionRules {
  return Object.fromEntries(
    Object.entries(draft).map(([name, typed]) => [name, typed.trim() === "" ? null : Number(typed)]),
  ) as RetentionRules;
}

/** A rule that is as it was saved is left alone, since the API allows more than the form does. */
function problemsIn(draft: Draft, saved: Draft): Partial<Record<RuleName, string>> {
  const edited = (Object.keys(draft) as RuleName[]).filter((name) => draft[name] !== saved[name]);
  return Object.fromEntries(
    edited.map((name) => [name, problemOf(name, draft[name])]).filter(([, problem]) => problem),
  );
}

interface RulesFormProps {
  /** Tells this form's previews from another's. */
  scope: string;
  saved: RetentionRules;
  readOnly?: boolean;
  isSaving: boolean;
  preview: (rules: RetentionRules) => Promise<RetentionPreview>;
  onSave: (rules: RetentionRules) => void;
}

/** The rules beside what they would touch. They can be saved only once that preview is on screen. */
export function RulesForm({
  scope,
  saved,
  readOnly = false,
  isSaving,
  preview,
  onSave,
}: RulesFormProps): ReactNode {
  const [draft, setDraft] = useState(() => toDraft(saved));
  const settled = useDebounced(draft);
  // Judged once the typing pauses, so that the 0 of 0.5 is not.
  const problems = problemsIn(settled, toDraft(saved));
  const isValid = Object.keys(problems).length === 0;
  const previewed = useQuery({
    queryKey: ["retentionPreview", scope, settled],
    queryFn: () => preview(toRules(settled)),
    enabled: !readOnly && isValid,
  });
  const isChanged = JSON.stringify(draft) !== JSON.stringify(toDraft(saved));
  const canSave = isChanged && settled === draft && isValid && previewed.isSuccess;

  return (
    <form
      className="grid @3xl:grid-cols-[minmax(0,1fr)_20rem] grid-cols-1 items-start gap-6"
      onSubmit={(event) => {
        event.preventDefault();
        if (canSave) onSave(toRules(draft));
      }}
    >
      <div className="flex min-w-0 flex-col gap-6">
        <RuleFields
          draft={draft}
          problems={problems}
          disabled={readOnly}
          onChange={(name, typed) => setDraft({ ...draft, [name]: typed })}
        />
      </div>
      {!readOnly && (
        <Card role="region" aria-label="Preview" className="@3xl:sticky top-6 bg-canvas">
          <Section
            title="Preview"
            description={
              isChanged
                ? "What these rules would do once saved."
                : "What the rules would do at the next sweep."
            }
          >
            {isValid ? (
              <Loaded query={previewed}>{(loaded) => <PreviewList {...loaded} />}</Loaded>
            ) : (
              <p className="text-muted">Correct the marked rule to see a preview.</p>
            )}
            <div className="flex gap-2">
              <Button type="submit" variant="primary" disabled={!canSave} loading={isSaving}>
                Save rules
              </Button>
              {isChanged && <Button onClick={() => setDraft(toDraft(saved))}>Discard</Button>}
            </div>
          </Section>
        </Card>
      )}
    </form>
  );
}
