import type { MemoryKind, MemoryType, RetentionPolicy, Status, Tier } from "@/lib/contract/schemas/memory";

export const TIERS: Tier[] = ["working", "contextual", "longterm"];

export const TIER_LABELS: Record<Tier, string> = {
  working: "Working",
  contextual: "Contextual",
  longterm: "Long-term",
};

export const TIER_FILLS: Record<Tier, string> = {
  working: "bg-working",
  contextual: "bg-contextual",
  longterm: "bg-longterm",
};

export const STATUS_LABELS: Record<Status, string> = {
  pending: "Pending",
  running: "Running",
  completed: "Completed",
  failed: "Failed",
  blocked: "Blocked",
};

export const TYPE_LABELS: Record<MemoryType, string> = { flat: "Flat", hierarchical: "Hierarchical" };

export const KIND_LABELS: Record<MemoryKind, string> = {
  memory: "Memory",
  primer: "Primer",
  note: "Note",
  fact: "Entry",
};

export const RETENTION_LABELS: Record<RetentionPolicy, string> = {
  auto: "Automatic",
  permanent: "Permanent",
  session: "Session",
};

export function optionsOf<Value extends string>(
  labels: Record<Value, string>,
): { value: Value; label: string }[] {
  return valuesOf(labels).map((value) => ({ value, label: labels[value] }));
}

export function valuesOf<Value extends string>(labels: Record<Value, string>): Value[] {
  return Object.keys(labels) as Value[];
}

export const FIELD_LABELS = {
  key: "Key",
  value: "Value",
  summary: "Summary",
  description: "Description",
  tags: "Tags",
  tier: "Tier",
  priority: "Priority",
  memory_at: "Happened at",
  expires_at: "Expires",
  memory_type: "Type",
  status: "Status",
  parent_key: "Parent key",
  metadata: "Metadata",
  is_locked: "Locked",
  is_sensitive: "Sensitive",
  retention_policy: "Retention",
  document_id: "Document",
  run_id: "Run",
  source_task_id: "Source task",
};
