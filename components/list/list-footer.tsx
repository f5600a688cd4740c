"use client";

import type { ReactNode } from "react";
import { useUnsaved } from "@/components/memory/unsaved";
import { NEW_MEMORY } from "@/components/navigation/panel-params";
import { Button } from "@/components/ui/button";
import { formatCount, plural } from "@/components/ui/format";
import type { MemoryRows } from "./use-memory-rows";
import type { NewToYou } from "./use-new-to-you";

interface ListFooterProps {
  bank: string;
  view: MemoryRows;
  news: NewToYou;
  openId: string | null;
  onOpen: (id: string) => void;
}

function describeRows({ total, isFound, hasMore }: MemoryRows): string {
  if (total === undefined) return "";
  if (!isFound) return plural(total, "memory", "memories");
  return `${hasMore ? "The first " : ""}${plural(total, "match", "matches")}`;
}

/** How many rows there are, and what among them waits for the person. */
export function ListFooter({ bank, view, news, openId, onOpen }: ListFooterProps): ReactNode {
  const unsaved = useUnsaved()
    .filter((draft) => draft.bank === bank)
    .map(({ id = NEW_MEMORY }) => id)
    .filter((id) => id !== openId);
  const [firstUnsaved] = unsaved;
  const newCount = view.isFound ? 0 : view.rows.filter(news.isNew).length;
  const isAllNew = view.hasMore && newCount === view.rows.length;
  return (
    <>
      <p role="status" className="min-w-0 truncate text-muted text-xs tabular-nums">
        {[describeRows(view), ...view.notes].join(" · ")}
      </p>
      {newCount > 0 && (
        <Button size="sm" variant="ghost" className="font-normal" onClick={news.markAllSeen}>
          <span aria-hidden className="size-1.5 rounded-full bg-accent" />
          Mark {formatCount(newCount)}
          {isAllNew && "+"} new as seen
        </Button>
      )}
      {firstUnsaved && (
        <Button
          size="sm"
          variant="ghost"
          className="ml-auto text-warning"
          onClick={() => onOpen(firstUnsaved)}
        >
          {plural(unsaved.length, "unsaved edit")}
        </Button>
      )}
    </>
  );
}
