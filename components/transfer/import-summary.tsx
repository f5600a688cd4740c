import type { ReactNode } from "react";
import { TagList } from "@/components/memory/badges";
import { MemoryLine } from "@/components/memory/text-line";
import { Badge } from "@/components/ui/badge";
import { formatDateTime, plural } from "@/components/ui/format";
import { Notice } from "@/components/ui/states";
import { warningExtent } from "@/lib/contract/import-wording";
import type { ImportReport } from "@/lib/contract/schemas/transfer";

const OUTCOMES = [
  { name: "created", label: "New", tone: "success" },
  { name: "updated", label: "Updated", tone: "info" },
  { name: "unchanged", label: "Unchanged", tone: "neutral" },
  { name: "skipped", label: "Skipped", tone: "warning" },
] as const;

export function ImportSummary({ report }: { report: ImportReport }): ReactNode {
  const counts = OUTCOMES.filter(({ name }) => report[name] > 0).map(({ name, label }) =>
    plural(report[name], `${label.toLowerCase()} memory`, `${label.toLowerCase()} memories`),
  );
  const extras = [
    report.versions > 0 && plural(report.versions, "earlier version"),
    report.links > 0 && plural(report.links, "link"),
    report.threads > 0 && plural(report.threads, "thread"),
    report.messages > 0 && plural(report.messages, "message"),
  ].filter(Boolean);

  return (
    <>
      <p className="wrap-anywhere">
        <span className="font-medium">{counts.join(", ") || "No memories"}</span> in{" "}
        {report.banks.slice(0, 5).join(", ")}
        {report.banks.length > 5 && " and more"}
        {extras.length > 0 && `, with ${extras.join(", ")}`}.
        {report.updated > 0 && " An update keeps what it replaces in history."}
      </p>
      {report.dry_run && report.sample.length > 0 && <Sample sample={report.sample} />}
      {report.archived > 0 && <Archived report={report} />}
      {report.warnings.length > 0 && (
        <Notice tone="warning" title="Worth knowing">
          <ul className="mt-1 space-y-1">
            {report.warnings.map((warning) => (
              <li key={warning.message}>
                {warning.message}{" "}
                {warningExtent(warning) && <span className="text-xs">({warningExtent(warning)})</span>}
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}

function Archived({ report: { archived, archived_memories, dry_run } }: { report: ImportReport }): ReactNode {
  const unlisted = archived - archived_memories.length;
  return (
    <section className="space-y-1.5">
      <p>
        <span className="font-medium">
          {plural(archived, "memory", "memories")} {dry_run ? "will be archived" : "archived"}
        </span>
        , since the file no longer has {archived === 1 ? "it" : "them"}.
      </p>
      <ul aria-label="Memories that go" className="divide-y rounded-lg border">
        {archived_memories.map(({ key, text }) => (
          <li key={key} className="flex items-center gap-3 px-3 py-1.5">
            <div className="min-w-0 flex-1">
              <p className="truncate">
                <MemoryLine memory={{ key, text }} />
              </p>
            </div>
            <Badge tone="warning">{dry_run ? "Goes" : "Archived"}</Badge>
          </li>
        ))}
        {unlisted > 0 && <li className="px-3 py-1.5 text-muted">And {plural(unlisted, "other")}.</li>}
      </ul>
    </section>
  );
}

function Sample({ sample }: Pick<ImportReport, "sample">): ReactNode {
  return (
    <ul aria-label="The first memories" className="divide-y rounded-lg border">
      {sample.map(({ key, text, tags, memory_at, outcome }) => {
        const shown = OUTCOMES.find(({ name }) => name === outcome);
        return (
          <li key={`${key} ${text}`} className="flex items-center gap-3 px-3 py-1.5">
            <div className="min-w-0 flex-1">
              <p className="truncate">
                <MemoryLine memory={{ key, text }} />
              </p>
              <p className="flex items-center gap-1.5 text-muted text-xs">
                {memory_at && <span className="shrink-0">{formatDateTime(memory_at)}</span>}
                <TagList tags={tags} most={3} />
              </p>
            </div>
            <Badge tone={shown?.tone}>{shown?.label}</Badge>
          </li>
        );
      })}
    </ul>
  );
}
