import type { Snapshot } from "@/lib/contract/schemas/activity";
import { oneLine, valueText } from "./output";

const SETTINGS = [
  "tier",
  "priority",
  "status",
  "is_archived",
  "is_locked",
  "is_sensitive",
  "retention_policy",
  "expires_at",
  "document_id",
] as const;

export function describeValue({ contents }: Snapshot, maxLength = 40): string {
  return contents ? oneLine(valueText(contents.value), maxLength) : "(no longer kept)";
}

/** One line on how a memory differs between two moments. */
export function describeChange(before: Snapshot | null, after: Snapshot | null): string {
  if (!after) return "";
  if (!before) return describeValue(after);
  const parts = SETTINGS.filter((name) => before[name] !== after[name]).map(
    (name) => `${name} ${before[name]} -> ${after[name]}`,
  );
  if (before.version !== after.version) parts.unshift(`${describeValue(before)} -> ${describeValue(after)}`);
  return parts.join("; ");
}
