import { diffWords } from "diff";
import { type ReactNode, useMemo } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { useUndo } from "@/components/data/undo";
import { MemoryMarks, TagList, TierBadge } from "@/components/memory/badges";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { plural } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import type { DuplicatePair } from "@/lib/contract/schemas/health";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import { DismissButton } from "./dismiss-button";
import { AllClear, KeyButton, MoreToScan } from "./finding-list";
import type { Scan } from "./use-scan";

interface DuplicatesProps {
  scan: Scan<"findDuplicates">;
  onOpen: (memoryId: string) => void;
}

/** The text, with the words that the other lacks marked. */
function OwnWords({ text, other }: { text: string; other: string }): ReactNode {
  const parts = useMemo(
    () => diffWords(other, text, { ignoreCase: true, maxEditLength: 300 }),
    [text, other],
  );
  if (!parts) return text;
  return parts.map(({ value, added, removed }, index) => {
    if (removed) return null;
    return added ? (
      <mark key={index} className="rounded-xs bg-warning-soft text-ink">
        {value}
      </mark>
    ) : (
      value
    );
  });
}

function Pair({ pair, scan, onOpen }: DuplicatesProps & { pair: DuplicatePair }): ReactNode {
  const { id: bank, canWrite } = useBank();
  const { older, newer, finding_id } = pair;
  const offerUndo = useUndo();
  const merge = useChange("mergeDuplicates", {
    onSuccess: ({ kept, archived }, _input, requestId) => {
      scan.setFixed(finding_id, true);
      offerUndo(`Kept ${kept.key} and archived ${archived.key}`, { bank, requestId }, scan.rescan);
    },
  });

  function side(memory: MemoryPreview, other: MemoryPreview): ReactNode {
    const keep = { id: memory.id, if_version: memory.version };
    return (
      <div className="flex min-w-0 flex-col gap-2 p-3">
        <div className="flex flex-wrap items-center gap-1.5">
          <KeyButton name={memory.key} onClick={() => onOpen(memory.id)} />
          <MemoryMarks memory={memory} />
          {memory.retention_policy === "permanent" && <Badge>Permanent</Badge>}
          <TierBadge tier={memory.tier} />
          <TagList tags={memory.tags} />
        </div>
        <p className={cn("wrap-anywhere flex-1 whitespace-pre-wrap", !memory.is_locked && "line-clamp-12")}>
          <OwnWords text={memory.excerpt} other={other.excerpt} />
        </p>
        <div className="flex flex-wrap items-center justify-between gap-2">
          <p className="wrap-anywhere text-muted text-xs">
            {memory.author.name}, <RelativeTime time={memory.written_at} /> · recalled{" "}
            {plural(memory.access_count, "time")}
          </p>
          {canWrite && (
            <Button
              size="sm"
              aria-label={`Keep this one: ${memory.key}`}
              disabled={merge.isPending}
              onClick={() =>
                merge.mutate({ bank, keep, archive: { id: other.id, if_version: other.version } })
              }
            >
              Keep this one
            </Button>
          )}
        </div>
      </div>
    );
  }

  return (
    <li className="overflow-hidden rounded-lg border">
      <div className="flex h-9 items-center justify-between border-b bg-canvas pr-1 pl-3 text-muted text-xs">
        {pair.similarity === 1
          ? "The same key words"
          : `${Math.round(100 * pair.similarity)}% of key words in common`}
        {canWrite && <DismissButton findingId={finding_id} label="Keep both" onChange={scan.setFixed} />}
      </div>
      <div className="grid @xl:grid-cols-2 @xl:divide-x divide-y @xl:divide-y-0">
        {side(older, newer)}
        {side(newer, older)}
      </div>
    </li>
  );
}

export function Duplicates({ scan, onOpen }: DuplicatesProps): ReactNode {
  return (
    <Loaded query={scan.query}>
      {({ pairs, scanned, has_more }) => {
        const open = pairs.filter(scan.isOpen);
        if (open.length === 0 && !has_more) {
          return (
            <AllClear
              title="No near-duplicates"
              description={`Compared ${plural(scanned, "memory", "memories")}.`}
            />
          );
        }
        return (
          <>
            <p className="text-muted">
              The one that you keep gains the other's tags and protection, and is recalled wherever either
              was. The other is archived.
            </p>
            <ul aria-label="Near-duplicates" className="flex flex-col gap-3">
              {open.map((pair) => (
                <Pair key={pair.finding_id} pair={pair} scan={scan} onOpen={onOpen} />
              ))}
            </ul>
            {has_more && <MoreToScan onRescan={scan.rescan} />}
          </>
        );
      }}
    </Loaded>
  );
}
