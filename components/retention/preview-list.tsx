import type { ReactNode } from "react";
import { TextLine } from "@/components/memory/text-line";
import { oneLine } from "@/components/memory/title";
import { formatCount, plural } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import type { RetentionEffect, RetentionPreview } from "@/lib/contract/schemas/retention";

const EFFECTS: Record<RetentionEffect, (count: number) => string> = {
  archive_memories: (count) => `Archive ${plural(count, "memory", "memories")}`,
  delete_sessions: (count) => `Delete ${plural(count, "session")}`,
  delete_versions: (count) => `Delete ${plural(count, "old version")}`,
  delete_traces: (count) => `Delete ${plural(count, "trace")}`,
  summarize_threads: (count) => `Summarize ${plural(count, "thread")}`,
  trim_threads: (count) => `Trim ${plural(count, "thread")}`,
};

export function PreviewList({ effects }: RetentionPreview): ReactNode {
  const due = effects.filter(({ count }) => count > 0);
  if (due.length === 0) return <p className="text-muted">These rules would touch nothing now.</p>;
  return due.map(({ effect, count, items }) => (
    <div key={effect} className="space-y-1.5">
      <h3 className="font-medium">{EFFECTS[effect](count)}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
      <ul tabIndex={0} className="max-h-80 divide-y overflow-y-auto rounded-md border bg-surface text-xs">
        {items.map(({ bank_id, id, label, at }) => (
          <li key={bank_id + id} className="flex justify-between gap-3 px-2.5 py-1.5">
            <span className="wrap-anywhere line-clamp-2" title={label}>
              <TextLine text={oneLine(label)} />
            </span>
            <RelativeTime time={at} className="text-muted" />
          </li>
        ))}
        {count > items.length && (
          <li className="px-2.5 py-1.5 text-muted">and {formatCount(count - items.length)} more</li>
        )}
      </ul>
    </div>
  ));
}

export function summarizePreview({ effects }: RetentionPreview): string {
  const due = effects.flatMap(({ effect, count }) => (count > 0 ? EFFECTS[effect](count).toLowerCase() : []));
  return `They would ${due.length > 0 ? new Intl.ListFormat("en").format(due) : "touch nothing"} now.`;
}
