"use client";

import type { ReactNode } from "react";
import { useChange, useOperation } from "@/components/data/hooks";
import { useUndo } from "@/components/data/undo";
import { quotedTitleOf } from "@/components/memory/title";
import { Button } from "@/components/ui/button";
import { plural } from "@/components/ui/format";
import type { Related } from "@/lib/contract/schemas/browse";
import type { Memory } from "@/lib/contract/schemas/memory";
import { OtherMemory, RelatedList } from "./related-list";

const MOST_SHOWN = 3;

interface StandingProps {
  memory: Memory;
  canSettle: boolean;
}

export function isConflict({ relation }: Related): boolean {
  return relation === "conflicts_newer" || relation === "conflicts_older";
}

export function isReplacement({ relation }: Related): boolean {
  return relation === "replaces" || relation === "replaced_by";
}

/** What bears on whether a memory is still true: its conflicts, and what it replaced or was replaced by. */
export function Standing({ memory, canSettle }: StandingProps): ReactNode {
  const related = useOperation("listRelated", { bank: memory.bank_id, id: memory.id }).data?.related ?? [];
  const conflicts = related.filter(isConflict);
  const replacements = related.filter(isReplacement);
  const hidden = [conflicts, replacements].flatMap((list) => list.slice(MOST_SHOWN)).length;
  return (
    <>
      {conflicts.slice(0, MOST_SHOWN).map((conflict) => (
        <ConflictCard key={conflict.memory.id} {...{ memory, conflict, canSettle }} />
      ))}
      {replacements.length > 0 && (
        <RelatedList label="Replacements" related={replacements.slice(0, MOST_SHOWN)} />
      )}
      {hidden > 0 && <p className="text-muted text-xs">Context lists {plural(hidden, "more", "more")}.</p>}
    </>
  );
}

function ConflictCard({ memory, conflict, canSettle }: StandingProps & { conflict: Related }): ReactNode {
  const bank = memory.bank_id;
  const offerUndo = useUndo();
  const isOlder = conflict.relation === "conflicts_newer";
  const [older, newer] = isOlder ? [memory, conflict.memory] : [conflict.memory, memory];
  const settle = useChange("settleConflict", {
    onSuccess(_output, { keep }, requestId) {
      const archived = quotedTitleOf(keep === "newer" ? older : newer);
      offerUndo(keep === "both" ? "Both hold" : `Archived ${archived}`, { bank, requestId });
    },
  });
  const choices = [
    ["Keep this one", isOlder ? "older" : "newer"],
    ["Keep the other", isOlder ? "newer" : "older"],
    ["Both hold", "both"],
  ] as const;
  const title = `Conflicts with ${isOlder ? "a newer" : "an older"} memory`;

  return (
    <section aria-label={title} className="space-y-2 rounded-lg bg-warning-soft px-3 py-2.5">
      <h3 title={conflict.detail ?? undefined} className="font-medium text-warning text-xs">
        {title}
      </h3>
      <OtherMemory memory={conflict.memory} />
      {canSettle && (
        <div className="flex flex-wrap gap-1.5">
          {choices.map(([label, keep]) => (
            <Button
              key={keep}
              size="sm"
              loading={settle.isPending && settle.variables.keep === keep}
              onClick={() =>
                settle.mutate({
                  bank,
                  keep,
                  older: { id: older.id, if_version: older.version },
                  newer: { id: newer.id, if_version: newer.version },
                })
              }
            >
              {label}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
