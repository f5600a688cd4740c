"use client";

import type { ReactNode } from "react";
import { FIELD_LABELS, RETENTION_LABELS, STATUS_LABELS, TIER_LABELS } from "@/components/memory/labels";
import { formatDateTime } from "@/components/ui/format";
import type { PastContents, Snapshot } from "@/lib/contract/schemas/activity";
import { type ContentField, differingFields } from "./contents";
import { Diff } from "./diff";

const yesOrNo = (flag: boolean): string => (flag ? "Yes" : "No");

/** A setting that was not recorded reads as undefined. */
const SETTINGS: Record<string, (snapshot: Snapshot) => string | undefined> = {
  Tier: ({ tier }) => TIER_LABELS[tier],
  Priority: ({ priority }) => String(priority),
  Status: ({ status }) => (status ? STATUS_LABELS[status] : "None"),
  Archived: ({ is_archived }) => yesOrNo(is_archived),
  Locked: ({ is_locked }) => yesOrNo(is_locked),
  Sensitive: ({ is_sensitive }) => yesOrNo(is_sensitive),
  Withheld: ({ is_withheld }) => yesOrNo(is_withheld),
  Retention: ({ retention_policy }) => RETENTION_LABELS[retention_policy],
  Document: ({ document_id }) => (document_id === undefined ? undefined : (document_id ?? "None")),
  Expires: ({ expires_at }) => (expires_at ? formatDateTime(expires_at) : "Never"),
};

function shown(contents: PastContents, field: ContentField): unknown {
  if (field === "tags") return contents.tags.join(", ");
  if (field === "memory_at") return formatDateTime(contents.memory_at);
  return field === "value" ? contents.value : (contents[field] ?? undefined);
}

function Remark({ children }: { children: ReactNode }): ReactNode {
  return <p className="text-muted text-xs">{children}</p>;
}

function ContentsDiff({ before, after }: { before: Snapshot | null; after: Snapshot }): ReactNode {
  if (before?.version === after.version) return null;
  const [earlier, later] = [before?.contents, after.contents];
  if (!later || earlier === null) return <Remark>The contents of that time are no longer kept.</Remark>;
  if (!earlier) return <Diff before={undefined} after={later.value} />;

  // Status is among the settings, and a new value nearly always brings a new time.
  const differing = differingFields(earlier, later);
  const fields = differing.filter(
    (field) => field !== "status" && (field !== "memory_at" || differing.length === 1),
  );
  return fields.map((field) => (
    <div key={field} className="space-y-1">
      {field !== "value" && <Remark>{FIELD_LABELS[field]}</Remark>}
      <Diff before={shown(earlier, field)} after={shown(later, field)} />
    </div>
  ));
}

/** How a memory differs between two moments: its settings, old and new, and a diff of its contents. */
export function SnapshotDiff({ before, after }: { before: Snapshot | null; after: Snapshot }): ReactNode {
  const settings = Object.entries(SETTINGS).flatMap(([label, read]) => {
    const [from, to] = [before && read(before), read(after)];
    return from && to && from !== to ? [{ label, from, to }] : [];
  });
  return (
    <>
      {settings.length > 0 && (
        <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
          {settings.map(({ label, from, to }) => (
            <li key={label}>
              <span className="text-muted">{label}</span> {from} → <span className="font-medium">{to}</span>
            </li>
          ))}
        </ul>
      )}
      <ContentsDiff before={before} after={after} />
      {(before?.is_cut || after.is_cut) && <Remark>Only the start of these long contents is shown.</Remark>}
    </>
  );
}
