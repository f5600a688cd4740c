"use client";

import { ListChecks, Play, Plus } from "lucide-react";
import { parseAsNumberLiteral, parseAsStringLiteral, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange, usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { useUndo } from "@/components/data/undo";
import { Button } from "@/components/ui/button";
import { CodeSnippet, shellQuote } from "@/components/ui/code-snippet";
import { formatCount } from "@/components/ui/format";
import { Meter } from "@/components/ui/meter";
import { Page, PageHeader } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import type { Check, CheckResult } from "@/lib/contract/schemas/check";
import { CheckDialog } from "./check-dialog";
import { CheckScores } from "./check-scores";
import { CheckTable } from "./check-table";
import { useScoring } from "./use-scoring";

const KS = [1, 5, 10, 20];
const BUDGETS = ["low", "mid", "high"] as const;
const settingParams = {
  k: parseAsNumberLiteral(KS).withDefault(10),
  budget: parseAsStringLiteral(BUDGETS).withDefault("mid"),
};

function worstFirst(results: CheckResult[]): { check: Check; result: CheckResult }[] {
  return results
    .toSorted((a, b) => a.recall - b.recall)
    .map((result) => ({ result, check: { ...result, expected: result.expected.map(({ key }) => key) } }));
}

export function ChecksPage(): ReactNode {
  const { id: bank, name, canWrite, isOwner } = useBank();
  const [settings, setSettings] = useQueryStates(settingParams);
  const [draft, setDraft] = useState<Partial<Check> | null>(null);
  const checks = usePages("listChecks", { bank });
  const scoring = useScoring(bank);
  const offerUndo = useUndo();
  const remove = useChange("deleteCheck", {
    onSuccess(_output, _input, requestId) {
      scoring.clear();
      offerUndo("Deleted the check", { bank, requestId });
    },
  });
  const total = checks.data?.[0]?.total ?? 0;
  const finished = scoring.isRunning ? null : scoring.results;
  const memories = finished ? scoring.memories : (checks.data?.flatMap((page) => page.memories) ?? []);

  function change(changed: Partial<typeof settings>): void {
    void setSettings(changed);
    if (scoring.results) void scoring.start({ ...settings, ...changed });
  }

  function deleteCheck({ id }: Check): void {
    remove.mutate({ bank, id });
  }

  const newCheck = canWrite && (
    <Button icon={Plus} variant={total > 0 ? "secondary" : "primary"} onClick={() => setDraft({})}>
      New check
    </Button>
  );
  return (
    <Page>
      <PageHeader
        title="Recall checks"
        description="Queries saved with the memories that they should find. Run them after a clean-up, an import or a change of model."
        actions={
          total > 0 && (
            <>
              {newCheck}
              <Button
                variant="primary"
                icon={Play}
                loading={scoring.isRunning}
                onClick={() => scoring.start(settings)}
              >
                Run checks
              </Button>
            </>
          )
        }
      />
      {total > 0 && (
        <div className="flex flex-wrap gap-3">
          <Segmented
            label="Results that count"
            value={String(settings.k)}
            onChange={(k) => change({ k: Number(k) })}
            options={KS.map((k) => ({ value: String(k), label: `Top ${k}` }))}
          />
          <Segmented
            label="Budget"
            value={settings.budget}
            onChange={(budget) => change({ budget })}
            options={BUDGETS.map((value) => ({ value, label: `Budget ${value}` }))}
          />
        </div>
      )}
      {scoring.isRunning && (
        <Meter
          role="progressbar"
          label="Running"
          value={scoring.results?.length ?? 0}
          max={total}
          caption={`${formatCount(scoring.results?.length ?? 0)} of ${formatCount(total)}`}
        />
      )}
      {finished && <CheckScores results={finished} k={settings.k} />}
      <Loaded query={checks}>
        {(pages) =>
          total === 0 ? (
            <EmptyState
              icon={ListChecks}
              title="No checks yet"
              description={
                canWrite
                  ? "Save a question that agents ask, with the memory that answers it. You can also load many from a file."
                  : "Someone who can write to this bank can add them."
              }
              action={newCheck}
            >
              {canWrite && (
                <CodeSnippet
                  wrap
                  title="Load checks from a file"
                  code={`cairn eval --bank ${isOwner ? shellQuote(name) : bank} --checks checks.jsonl`}
                />
              )}
            </EmptyState>
          ) : (
            <CheckTable
              rows={
                finished
                  ? worstFirst(finished)
                  : pages.flatMap((page) => page.checks.map((check) => ({ check })))
              }
              memories={memories}
              onEdit={setDraft}
              onDelete={deleteCheck}
            />
          )
        }
      </Loaded>
      {!finished && <LoadMore query={checks} />}
      {draft && (
        <CheckDialog
          bank={bank}
          draft={draft}
          known={memories}
          onClose={() => setDraft(null)}
          onSaved={scoring.clear}
        />
      )}
    </Page>
  );
}
