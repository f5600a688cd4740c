import type { Tone } from "@/components/ui/badge";

interface Look {
  label: string;
  tone: Tone;
}

export const KINDS: Record<string, Look> = {
  created: { label: "Created", tone: "success" },
  edited: { label: "Edited", tone: "info" },
  adjusted: { label: "Adjusted", tone: "neutral" },
  archived: { label: "Archived", tone: "warning" },
  unarchived: { label: "Unarchived", tone: "violet" },
  deleted: { label: "Deleted", tone: "danger" },
};

/** A bank's other events, where the name does not read well as it is or something went for good. */
const OTHER_KINDS: Record<string, Look> = {
  "bank.updated": { label: "Settings", tone: "neutral" },
  "bank.shared": { label: "Sharing", tone: "warning" },
  "bank.unshared": { label: "Sharing", tone: "neutral" },
  "check.save": { label: "Recall checks saved", tone: "neutral" },
  "check.delete": { label: "Recall check deleted", tone: "danger" },
  "checks.rolled_back": { label: "Recall checks rolled back", tone: "neutral" },
  "credentials.scrubbed": { label: "Credentials scrubbed", tone: "danger" },
  "extraction.queue": { label: "Fact extraction queued", tone: "neutral" },
  "finding.dismissed": { label: "Health finding dismissed", tone: "neutral" },
  "finding.restored": { label: "Health finding restored", tone: "neutral" },
  "link.add": { label: "Link added", tone: "neutral" },
  "link.remove": { label: "Link removed", tone: "neutral" },
  "messages.deleted": { label: "Messages deleted", tone: "danger" },
  "primer.refresh": { label: "Primer refresh queued", tone: "neutral" },
  "proposal.created": { label: "Change proposed", tone: "neutral" },
  "retention.changed": { label: "Retention rules changed", tone: "neutral" },
  "thread.deleted": { label: "Thread deleted", tone: "danger" },
};

/** Any other kind is spelled out: `bank.created` is "Bank created". */
export function lookOf(kind: string): Look {
  const words = kind.replace(/[._]/g, " ");
  return (
    KINDS[kind] ??
    OTHER_KINDS[kind] ?? { label: words.charAt(0).toUpperCase() + words.slice(1), tone: "neutral" }
  );
}
