import { ArrowRight, Equal } from "lucide-react";
import type { ReactNode } from "react";
import { MemoryLine, TextLine } from "@/components/memory/text-line";
import { lineOf } from "@/components/memory/title";
import { Badge } from "@/components/ui/badge";
import { RelativeTime } from "@/components/ui/relative-time";
import type { QueueItem } from "@/lib/contract/schemas/queue";
import { isPair, nameOf, subjectOf, timeOf } from "./items";
import { ProposalKind } from "./proposal-labels";

function Summary({ item }: { item: QueueItem }): ReactNode {
  if (isPair(item)) {
    const Sign = item.kind === "conflict" ? ArrowRight : Equal;
    return (
      <>
        <span className="@max-lg:sr-only max-w-1/2 shrink-0 truncate text-muted">
          <TextLine text={lineOf(item.older)} />
        </span>
        <Sign aria-hidden className="@max-lg:hidden size-3 shrink-0 text-muted" />
        <span className="truncate">
          <TextLine text={lineOf(item.newer)} />
        </span>
      </>
    );
  }
  if (item.kind === "held") {
    return (
      <>
        <ProposalKind proposal={item.proposal} />
        <span className="truncate">
          <MemoryLine memory={subjectOf(item.proposal)} />
        </span>
      </>
    );
  }
  return (
    <span className="truncate">
      {item.kind === "task" ? lineOf({ excerpt: item.memory.excerpt }) : nameOf(item)}
    </span>
  );
}

interface ItemRowProps {
  item: QueueItem;
  checkbox: ReactNode;
  showsBank: boolean;
  hasEdit: boolean;
  onOpen: () => void;
}

/** An item that waits its turn, on one line. */
export function ItemRow({ item, checkbox, showsBank, hasEdit, onOpen }: ItemRowProps): ReactNode {
  return (
    <li className="flex items-center gap-2.5 rounded-md pl-3.25 hover:bg-subtle has-checked:bg-accent-soft">
      {checkbox}
      <button
        type="button"
        aria-expanded={false}
        onClick={onOpen}
        className="flex h-9 min-w-0 flex-1 items-center gap-3 rounded-md pr-3.25 text-left -outline-offset-2"
      >
        <span className="relative flex min-w-0 flex-1 items-center gap-2">
          <Summary item={item} />
        </span>
        {hasEdit && <Badge tone="warning">Unsaved edit</Badge>}
        {showsBank && (
          <span className="@max-xl:hidden max-w-36 shrink-0 truncate text-muted text-xs">
            {item.bank_name}
          </span>
        )}
        <RelativeTime time={timeOf(item)} className="shrink-0 text-muted text-xs" />
      </button>
    </li>
  );
}
