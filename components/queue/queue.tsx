"use client";

import { CircleCheck } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type ReactNode, useRef, useState } from "react";
import { countText } from "@/components/banks/waiting-count";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { Kbd } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState, Loading, Notice } from "@/components/ui/states";
import { pillClass } from "@/components/ui/tabs";
import type { OutputOf } from "@/lib/contract";
import { MOST_COUNTED } from "@/lib/contract/queue-limits";
import type { QueueKind } from "@/lib/contract/schemas/queue";
import { setEdit, useEdits } from "./edits";
import { ItemList } from "./item-list";
import { KIND_NAMES, KINDS } from "./kinds";
import { useCursor } from "./use-cursor";
import { useMemoryInBank } from "./use-memory-in-bank";
import { useSettling } from "./use-settling";

interface QueueProps {
  /** Default: all the banks. */
  bank?: string;
  /** Makes it a view of one kind, with no choice of others. */
  only?: QueueKind;
  /** What the empty queue says. */
  allClear: { title: string; description: string };
}

/** What needs a person. The page renders `useMemoryInBank`'s panel beside it. */
export function Queue({ bank, only, allClear }: QueueProps): ReactNode {
  const [chosen, choose] = useQueryState("kind", parseAsStringLiteral(KIND_NAMES));
  const [limit, setLimit] = useState<number>();
  const kind = only ?? chosen ?? undefined;
  const query = useOperation("listQueue", { bank, kind, limit }, { keepPrevious: true });
  return (
    <section aria-label="Queue" className="@container flex min-w-0 flex-col gap-3">
      <Loaded query={query} loading={<Loading rows={6} />}>
        {(queue) => (
          <LoadedQueue
            {...{ queue, bank, kind, allClear }}
            isStale={query.isPlaceholderData}
            onKind={only ? undefined : choose}
            onMore={limit ? undefined : () => setLimit(MOST_COUNTED)}
          />
        )}
      </Loaded>
    </section>
  );
}

interface LoadedQueueProps extends Omit<QueueProps, "only"> {
  queue: OutputOf<"listQueue">;
  kind: QueueKind | undefined;
  /** The items are still those of the filter before. */
  isStale: boolean;
  onKind?: (kind: QueueKind | null) => void;
  onMore?: () => void;
}

function LoadedQueue({ queue, bank, kind, allClear, isStale, onKind, onMore }: LoadedQueueProps): ReactNode {
  const { open: openMemory, isOpen: hasPanel } = useMemoryInBank();
  const edits = useEdits();
  const comeBack = useRef<(id: string) => void>(null);
  const settling = useSettling(queue.items, (id) => comeBack.current?.(id));
  const waiting = settling.waiting.filter((item) => item.kind === (kind ?? item.kind));
  const cursor = useCursor(waiting.map(({ id }) => id));
  comeBack.current = cursor.open;

  const counts = { ...queue.counts };
  for (const item of queue.items)
    if (!settling.waiting.includes(item) && counts[item.kind] < MOST_COUNTED) counts[item.kind]--;
  const total = kind ? counts[kind] : KIND_NAMES.reduce((sum, name) => sum + counts[name], 0);
  const offered = KIND_NAMES.filter((name) => counts[name] > 0 || name === kind);
  const editsElsewhere = [...edits].filter(([id]) => !isStale && !queue.items.some((item) => item.id === id));

  return (
    <>
      {onKind && offered.length > 0 && (
        <div className="-m-1 flex @lg:flex-wrap gap-1 overflow-x-auto p-1 [scrollbar-width:none]">
          <button type="button" aria-pressed={!kind} className={pillClass} onClick={() => onKind(null)}>
            All <span className="tabular-nums">{countText(Object.values(counts))}</span>
          </button>
          {offered.map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === kind}
              className={pillClass}
              onClick={() => onKind(name)}
            >
              {KINDS[name].label} <span className="tabular-nums">{countText([counts[name]])}</span>
            </button>
          ))}
        </div>
      )}
      {editsElsewhere.map(([id, text]) => (
        <Notice
          key={id}
          tone="warning"
          title="You have an unsaved edit of an item that is not in this list"
          action={
            <Button size="sm" onClick={() => setEdit(id, null)}>
              Discard
            </Button>
          }
        >
          <p className="whitespace-pre-wrap">{text}</p>
        </Notice>
      ))}
      <ItemList
        {...{ waiting, cursor }}
        settle={settling.settle}
        canSettle={queue.can_settle}
        showsBanks={bank === undefined}
        listens={!hasPanel}
        onOpen={openMemory}
      />
      {waiting.length === 0 && total > 0 && <Loading />}
      {total === 0 && (
        <EmptyState
          icon={CircleCheck}
          className="-mt-3 rounded-lg border border-dashed"
          {...(kind && onKind ? { title: `No ${KINDS[kind].label.toLowerCase()}` } : allClear)}
        />
      )}
      {waiting.length > 0 && (
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-3 text-muted text-xs">
          {total > waiting.length && onMore && (
            <Button size="sm" onClick={onMore}>
              Show more
            </Button>
          )}
          {total > waiting.length && !onMore && <p>More come up as you settle these.</p>}
          {queue.can_settle && (
            <p className="@max-lg:hidden flex items-center gap-1">
              <Kbd>J</Kbd> <Kbd>K</Kbd> <span className="mr-3">move</span>
              <Kbd>X</Kbd> <span className="mr-3">select</span>
              <Kbd>L</Kbd> <span className="mr-3">select all like it</span>
              <Kbd>Ctrl/⌘ Z</Kbd> undo
            </p>
          )}
        </div>
      )}
    </>
  );
}
