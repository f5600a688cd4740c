"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { formatBytes, formatCount } from "@/components/ui/format";
import { Meter } from "@/components/ui/meter";
import { Notice } from "@/components/ui/states";
import { FORMAT_LABELS, PHASE_LABELS } from "@/lib/contract/import-wording";
import type { ImportOptions, ImportProgress, ImportReport } from "@/lib/contract/schemas/transfer";
import { choose, withChoices } from "./column-choices";
import { ImportColumns } from "./import-columns";
import { ImportSettings } from "./import-settings";
import { ImportSummary } from "./import-summary";
import { SameNameChoice } from "./same-name-choice";
import type { ImportFailure } from "./upload";
import { useImport } from "./use-import";

interface ImportDialogProps {
  bank: string;
  file: File;
  onClose: () => void;
}

export function ImportDialog({ bank, file, onClose }: ImportDialogProps): ReactNode {
  const [options, setOptions] = useState<ImportOptions>(() => ({
    default_time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  }));
  const { state, columns, preview, apply } = useImport(bank, file, options);
  const report = state.step === "reported" ? state.report : undefined;
  const isDone = report?.dry_run === false;
  const isWriting = state.step === "running" && !state.isPreview;
  const failed = state.step === "failed" ? state : undefined;
  const shownColumns = withChoices(columns, options.columns);
  const lacksText = columns.length > 0 && shownColumns.every(({ target }) => target !== "value");
  const formats = report?.formats.map((format) => FORMAT_LABELS[format]) ?? [];

  return (
    <Dialog
      open
      // A stray click or Esc must not cancel a long import. The Cancel button does.
      onOpenChange={() => isWriting || onClose()}
      size="lg"
      title={`Import ${file.name}`}
      description={[...formats, formatBytes(file.size)].join(" · ")}
      footer={
        <>
          {!isDone && <Button onClick={onClose}>Cancel</Button>}
          {failed && !failed.failure.isAboutFile ? (
            <Button variant="primary" onClick={failed.isPreview ? preview : apply}>
              Try again
            </Button>
          ) : (
            <Button
              variant="primary"
              // A double click on Import must not also close the report.
              onClick={(event) => event.detail > 1 || (isDone ? onClose() : apply())}
              disabled={!isDone && !isWriting && !changesAnything(report)}
              loading={isWriting}
            >
              {isDone ? "Done" : "Import"}
            </Button>
          )}
        </>
      }
    >
      {!isDone && columns.length > 0 && (
        <ImportColumns
          columns={shownColumns}
          disabled={isWriting}
          onChoose={(name, target) =>
            setOptions({ ...options, columns: choose(columns, options.columns, name, target) })
          }
        />
      )}
      {state.step === "running" && <Progress progress={state.progress} isPreview={state.isPreview} />}
      {failed && <Failure failure={failed.failure} lacksText={lacksText} />}
      {report && <Verdict report={report} />}
      {report && <ImportSummary report={report} />}
      {!isDone && !isWriting && (options.same_name || report?.same_name[0]) && (
        <SameNameChoice
          files={report?.same_name ?? []}
          value={options.same_name}
          onChange={(same_name) => setOptions({ ...options, same_name })}
        />
      )}
      {!isDone && !isWriting && (
        <ImportSettings
          options={options}
          onChange={setOptions}
          open={/option/.test(failed?.failure.message ?? "")}
        />
      )}
    </Dialog>
  );
}

function changesAnything(report: ImportReport | undefined): boolean {
  return (
    report !== undefined &&
    report.created + report.updated + report.archived + report.links + report.threads + report.messages > 0
  );
}

function Failure({ failure, lacksText }: { failure: ImportFailure; lacksText: boolean }): ReactNode {
  if (failure.isAboutFile && lacksText)
    return <Notice title="Which column holds the memories?">Choose Text beside it.</Notice>;
  const otherTitle =
    failure.code === "unreachable" ? "The server could not be reached" : "The import did not go through";
  return (
    <Notice tone="danger" title={failure.isAboutFile ? "This file cannot be imported as it is" : otherTitle}>
      <p className="whitespace-pre-line">{failure.message}</p>
    </Notice>
  );
}

function Verdict({ report }: { report: ImportReport }): ReactNode {
  if (!report.dry_run) return <Notice tone="success">Imported.</Notice>;
  return (
    <Notice tone="neutral">
      {changesAnything(report)
        ? "This is a preview. Nothing has changed yet."
        : "There is nothing new in this file."}
    </Notice>
  );
}

function Progress({ progress, isPreview }: { progress: ImportProgress; isPreview: boolean }): ReactNode {
  const { phase, done, total } = progress;
  const amount = phase === "writing" ? formatCount : formatBytes;
  return (
    <Meter
      role="progressbar"
      label={isPreview && phase === "writing" ? "Preparing the preview" : PHASE_LABELS[phase]}
      value={done}
      max={total ?? 1}
      caption={total ? `${amount(done)} of ${amount(total)}` : "Starting"}
    />
  );
}
