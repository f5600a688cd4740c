/** The fields of a memory that a column can fill. */
export const COLUMN_FIELDS = [
  "value",
  "key",
  "summary",
  "description",
  "tags",
  "memory_at",
  "tier",
  "priority",
  "expires_at",
  "document_id",
  "run_id",
  "is_archived",
  "is_locked",
  "is_sensitive",
  "metadata",
  "parent_key",
  "status",
  "memory_type",
  "retention_policy",
  "source_task_id",
  "ttl_ms",
  "access_count",
  "created_at",
  "updated_at",
  "last_accessed_at",
] as const;

/** `extra` keeps a column in metadata under its own name, and `skip` leaves it out. */
export const COLUMN_TARGETS = [...COLUMN_FIELDS, "extra", "skip"] as const;
export type ColumnTarget = (typeof COLUMN_TARGETS)[number];

/** Whether several columns can have this target. */
export function takesManyColumns(target: ColumnTarget): boolean {
  return target === "tags" || target === "extra" || target === "skip";
}

/** Reads `Note=value`. A column's name may hold an equals sign, and a target never does. */
export function readColumnChoice(choice: string): [column: string, target: ColumnTarget] | undefined {
  const at = choice.lastIndexOf("=");
  const target = COLUMN_TARGETS.find((name) => name === choice.slice(at + 1));
  return at > 0 && target ? [choice.slice(0, at), target] : undefined;
}
