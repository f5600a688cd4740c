"use client";

import { EyeOff, Lock, type LucideIcon, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { isGeneratedKey } from "@/components/memory/title";
import { NEW_MEMORY } from "@/components/navigation/panel-params";
import { Badge, TONES, type Tone } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { RelativeTime } from "@/components/ui/relative-time";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";

interface FactColumnProps {
  title: string;
  description: ReactNode;
  icon: LucideIcon;
  tone: Tone;
  /** Undefined when there is no session to show. */
  bank: string | undefined;
  canAdd: boolean;
  empty: string;
  openId: string | null;
  onOpen: (id: string) => void;
  action?: (fact: MemoryPreview) => ReactNode;
}

export function FactColumn({
  title,
  description,
  icon: Icon,
  tone,
  bank,
  canAdd,
  empty,
  openId,
  onOpen,
  action,
}: FactColumnProps): ReactNode {
  const [showsArchived, setShowsArchived] = useState(false);
  const scope = showsArchived ? "archived" : "active";
  const facts = usePages("previewMemories", bank ? { bank, scope, sort: "updated_at", limit: 50 } : null);
  const nothing = (
    <p className="px-4 py-8 text-center text-muted">
      {showsArchived ? "Nothing has been forgotten." : empty}
    </p>
  );

  return (
    <section aria-label={title} className="flex min-w-0 flex-col overflow-hidden rounded-lg border">
      <div className="flex items-center gap-2.5 border-b bg-canvas py-2.5 pr-2 pl-3">
        <span className={cn("grid size-8 shrink-0 place-items-center rounded-md", TONES[tone])}>
          <Icon aria-hidden className="size-4" />
        </span>
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold">{title}</h2>
          <p className="truncate text-muted text-xs">{description}</p>
        </div>
        {bank && canAdd && (
          <IconButton
            icon={Plus}
            label={`Add to ${title.toLowerCase()}`}
            onClick={() => onOpen(NEW_MEMORY)}
          />
        )}
      </div>
      <div className="flex max-h-112 flex-1 flex-col overflow-y-auto">
        {!bank && nothing}
        {bank && (
          <Loaded query={facts} loading={<p className="px-4 py-8 text-center text-muted">Loading…</p>}>
            {(pages) => {
              const rows = pages
                .flatMap((page) => page.memories)
                .filter((fact) => !fact.is_withheld && fact.kind !== "primer");
              if (rows.length === 0) return nothing;
              return (
                <ul className="divide-y">
                  {rows.map((fact) => (
                    <FactRow
                      key={fact.id}
                      fact={fact}
                      isOpen={fact.id === openId}
                      onOpen={() => onOpen(fact.id)}
                      action={!showsArchived && action?.(fact)}
                    />
                  ))}
                </ul>
              );
            }}
          </Loaded>
        )}
        <LoadMore query={facts} />
      </div>
      {bank && (
        <div className="border-t p-1">
          <Button variant="ghost" size="sm" onClick={() => setShowsArchived(!showsArchived)}>
            {showsArchived ? "Show current facts" : "Show forgotten facts"}
          </Button>
        </div>
      )}
    </section>
  );
}

function FactRow({
  fact,
  isOpen,
  onOpen,
  action,
}: {
  fact: MemoryPreview;
  isOpen: boolean;
  onOpen: () => void;
  action: ReactNode;
}): ReactNode {
  return (
    <li className={cn("relative flex flex-col gap-1 px-3 py-2", isOpen ? "bg-strong" : "hover:bg-subtle")}>
      <button type="button" onClick={onOpen} className="wrap-anywhere text-left after:absolute after:inset-0">
        <span className="line-clamp-3">{fact.excerpt || "(empty)"}</span>
      </button>
      <div className="flex min-h-7 items-center gap-2 text-muted text-xs">
        {!isGeneratedKey(fact.key) && <span className="truncate font-mono">{fact.key}</span>}
        {fact.kind === "note" && <Badge>Note</Badge>}
        {fact.is_locked && <Badge icon={Lock}>Locked</Badge>}
        {fact.is_sensitive && (
          <Badge tone="warning" icon={EyeOff}>
            Sensitive
          </Badge>
        )}
        <RelativeTime time={fact.updated_at} />
        <span className="relative ml-auto">{action}</span>
      </div>
    </li>
  );
}
