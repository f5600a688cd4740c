import { Archive, EyeOff, Hourglass, Lock, type LucideIcon, ShieldAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { MemoryPreview, Status, Tier } from "@/lib/contract/schemas/memory";
import { KIND_LABELS, STATUS_LABELS, TIER_FILLS, TIER_LABELS } from "./labels";

export function TierDot({ tier }: { tier: Tier }): ReactNode {
  return <span aria-hidden className={cn("size-2 shrink-0 rounded-full", TIER_FILLS[tier])} />;
}

export function TierBadge({ tier }: { tier: Tier }): ReactNode {
  return (
    <span className="inline-flex items-center gap-1.5 whitespace-nowrap text-muted text-xs">
      <TierDot tier={tier} />
      {TIER_LABELS[tier]}
    </span>
  );
}

const STATUS_TONES: Record<Status, Tone> = {
  pending: "neutral",
  running: "info",
  completed: "success",
  failed: "danger",
  blocked: "warning",
};

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <Badge tone={STATUS_TONES[status]}>{STATUS_LABELS[status]}</Badge>;
}

const FLAGS = [
  ["is_archived", "Archived", Archive],
  ["is_locked", "Locked", Lock],
  ["is_sensitive", "Sensitive", ShieldAlert],
  ["is_withheld", "Withheld from recall", EyeOff],
  ["expires_at", "Expires", Hourglass],
] as const satisfies [keyof MemoryPreview, string, LucideIcon][];

/** Whatever sets a memory apart from an ordinary one. Most show nothing. */
export function MemoryMarks({ memory }: { memory: Omit<MemoryPreview, "excerpt"> }): ReactNode {
  return (
    <>
      {FLAGS.filter(([field]) => memory[field]).map(([field, label, Icon]) => (
        <span key={field} role="img" aria-label={label} title={label} className="shrink-0 text-muted">
          <Icon aria-hidden className="size-3.5" />
        </span>
      ))}
      {memory.kind !== "memory" && <Badge tone="violet">{KIND_LABELS[memory.kind]}</Badge>}
      {memory.status && <StatusBadge status={memory.status} />}
    </>
  );
}

/** Tags without those that nearly every memory of an agent has, and that so tell none apart. */
export function topicsOf(tags: readonly string[]): string[] {
  return tags.filter((tag) => !/^(?:scope:(?:main|branch)|branch:main|source:run)$/.test(tag));
}

export function TagList({ tags, most = tags.length }: { tags: readonly string[]; most?: number }): ReactNode {
  return (
    <>
      {tags.slice(0, most).map((tag) => (
        <span
          key={tag}
          title={tag}
          className="min-w-0 truncate rounded-full border px-2 text-muted text-xs leading-4.5"
        >
          {tag}
        </span>
      ))}
      {tags.length > most && (
        <span title={tags.slice(most).join(", ")} className="shrink-0 text-muted text-xs">
          +{tags.length - most}
        </span>
      )}
    </>
  );
}
