import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Select } from "@/components/ui/input";
import type { ColumnTarget } from "@/lib/contract/import-columns";
import type { ImportColumn } from "@/lib/contract/schemas/transfer";

const COMMON = {
  value: "Text",
  key: "Key",
  summary: "Summary",
  tags: "Tags",
  memory_at: "Happened at",
  extra: "Keep in metadata",
  skip: "Skip",
};
const RARER: Record<Exclude<ColumnTarget, keyof typeof COMMON>, string> = {
  description: "Description",
  tier: "Tier",
  priority: "Priority",
  expires_at: "Expires",
  document_id: "Document",
  run_id: "Run",
  is_archived: "Archived",
  is_locked: "Locked",
  is_sensitive: "Sensitive",
  metadata: "Metadata as JSON",
  parent_key: "Parent key",
  status: "Status",
  memory_type: "Type",
  retention_policy: "Retention",
  source_task_id: "Source task",
  ttl_ms: "Milliseconds to live",
  access_count: "Times used",
  created_at: "Created",
  updated_at: "Updated",
  last_accessed_at: "Last used",
};

function optionsOf(labels: Record<string, string>): ReactNode {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

interface ImportColumnsProps {
  columns: ImportColumn[];
  disabled: boolean;
  onChoose: (name: string, target: ColumnTarget) => void;
}

export function ImportColumns({ columns, disabled, onChoose }: ImportColumnsProps): ReactNode {
  return (
    <ul aria-label="Columns" className="max-h-66 divide-y overflow-y-auto rounded-lg border">
      {columns.map(({ name, target, samples }) => (
        <li key={name} className="flex items-center gap-3 py-1.5 pr-1.5 pl-3">
          <div className="min-w-0 flex-1 sm:flex sm:items-baseline sm:gap-3">
            <p
              title={name}
              className={cn(
                "shrink-0 truncate font-medium sm:w-28",
                target === "skip" && "text-muted line-through",
              )}
            >
              {name}
            </p>
            <p className="truncate text-muted text-xs">{samples.join(" · ") || "Empty"}</p>
          </div>
          <Select
            aria-label={`Import ${name} as`}
            className="w-40 shrink-0"
            disabled={disabled}
            value={target}
            onChange={(event) => onChoose(name, event.target.value as ColumnTarget)}
          >
            {optionsOf(COMMON)}
            <optgroup label="More fields">{optionsOf(RARER)}</optgroup>
          </Select>
        </li>
      ))}
    </ul>
  );
}
