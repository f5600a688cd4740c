import { differingFields, type Revision } from "@/components/diff/contents";
import { FIELD_LABELS, RETENTION_LABELS, TIER_LABELS } from "@/components/memory/labels";
import { formatDateTime } from "@/components/ui/format";
import type { ActivityEvent, Snapshot } from "@/lib/contract/schemas/activity";
import type { Author } from "@/lib/contract/schemas/common";

export interface Moment {
  name: string;
  at: string;
  author: Author;
  /** In words, such as "Changed value" and "Locked". */
  changes: string[];
  /** Missing where only settings changed, which makes no version. */
  revision?: Revision;
}

type Wording = (after: Snapshot, before: Snapshot) => string;

const SETTINGS: [keyof Snapshot, Wording][] = [
  ["is_archived", (after) => (after.is_archived ? "Archived" : "Unarchived")],
  ["is_withheld", (after) => (after.is_withheld ? "Taken out of recall" : "Let into recall")],
  ["tier", (after, before) => `Moved from ${TIER_LABELS[before.tier]} to ${TIER_LABELS[after.tier]}`],
  ["priority", (after, before) => `Priority ${before.priority} → ${after.priority}`],
  ["is_locked", (after) => (after.is_locked ? "Locked" : "Unlocked")],
  ["is_sensitive", (after) => (after.is_sensitive ? "Marked sensitive" : "No longer sensitive")],
  ["retention_policy", (after) => `Retention set to ${RETENTION_LABELS[after.retention_policy]}`],
  [
    "expires_at",
    (after) => (after.expires_at ? `Expires ${formatDateTime(after.expires_at)}` : "No longer expires"),
  ],
];

function settingChanges({ before, after }: ActivityEvent): string[] {
  if (!before || !after) return [];
  return SETTINGS.filter(([field]) => before[field] !== after[field]).map(([, word]) => word(after, before));
}

function describe(revision: Revision, previous: Revision | undefined): string {
  if (!previous) return revision.version === 1 ? "Created" : "Edited";
  const fields = differingFields(previous, revision);
  // A new value nearly always brings a new time.
  const telling = fields.filter((field) => field !== "memory_at" || !fields.includes("value"));
  const names = telling.map((field) => (field === "memory_at" ? "time" : FIELD_LABELS[field].toLowerCase()));
  return names.length > 0 ? `Changed ${names.join(", ")}` : "Rewritten as it was";
}

/** Versions and the changes of settings between them. Both lists, and the result, have the newest first. */
export function timelineOf(revisions: Revision[], events: ActivityEvent[]): Moment[] {
  // Earlier events under this id are of a memory that was deleted.
  const own = events.filter(({ key }) => key !== null);
  return revisions.flatMap((revision, index): Moment[] => {
    const { version, written_at, author } = revision;
    const leadingTo = own.filter(({ after }) => after?.version === version);
    const writing = leadingTo.find(({ before }) => before?.version !== version);
    const adjustments = leadingTo
      .filter((event) => event !== writing)
      .map((event) => ({
        name: `event ${event.id}`,
        at: event.at,
        author: event.actor,
        changes: settingChanges(event),
      }))
      .filter(({ changes }) => changes.length > 0);
    const changes = [describe(revision, revisions[index + 1]), ...(writing ? settingChanges(writing) : [])];
    return [...adjustments, { name: `version ${version}`, at: written_at, author, changes, revision }];
  });
}
