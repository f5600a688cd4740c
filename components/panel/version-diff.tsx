"use client";

import type { ReactNode } from "react";
import { type ContentField, differingFields, type Revision } from "@/components/diff/contents";
import { Diff } from "@/components/diff/diff";
import { FIELD_LABELS } from "@/components/memory/labels";
import { formatDateTime } from "@/components/ui/format";

function shown(revision: Revision, field: ContentField): unknown {
  if (field === "tags") return revision.tags.join(", ");
  if (field === "memory_at") return formatDateTime(revision.memory_at);
  return field === "value" ? revision.value : (revision[field] ?? undefined);
}

function labelOf({ version, author, written_at }: Revision): string {
  return `Version ${version} · ${author.name} · ${formatDateTime(written_at)}`;
}

/** Every field in which two versions differ. */
export function VersionDiff({ before, after }: { before: Revision; after: Revision }): ReactNode {
  const fields = differingFields(before, after);
  if (fields.length === 0) return <p className="text-muted">These two versions have the same contents.</p>;
  return fields.map((field, index) => (
    <div key={field} className="space-y-1.5">
      <h3 className="font-medium text-xs">{FIELD_LABELS[field]}</h3>
      <Diff
        before={shown(before, field)}
        after={shown(after, field)}
        {...(index === 0 && { beforeLabel: labelOf(before), afterLabel: labelOf(after) })}
      />
    </div>
  ));
}
