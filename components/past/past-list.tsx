"use client";

import { History } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { AuthorName } from "@/components/memory/author";
import { StatusBadge, TagList, TierBadge, topicsOf } from "@/components/memory/badges";
import { StoredText } from "@/components/memory/stored-text";
import { isGeneratedKey, titleOf } from "@/components/memory/title";
import { memoryHref } from "@/components/navigation/navigation";
import { Badge } from "@/components/ui/badge";
import { formatDateTime, plural, valueText } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { EmptyState } from "@/components/ui/states";
import type { OutputOf } from "@/lib/contract";
import { GapsNotice } from "./gaps-notice";

type PastMemory = OutputOf<"viewPast">["memories"][number];

function PastRow({ bank, memory: { id, key, snapshot } }: { bank: string; memory: PastMemory }): ReactNode {
  const { contents, status } = snapshot;
  return (
    <li className="space-y-1.5 px-3 py-2.5">
      {!isGeneratedKey(key) && <p className="truncate font-mono text-muted text-xs">{key}</p>}
      {contents ? (
        <StoredText value={snapshot.is_cut ? `${valueText(contents.value)}…` : contents.value} />
      ) : (
        <p className="text-muted">The contents of that time are no longer kept.</p>
      )}
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs">
        {contents && <AuthorName author={contents.author} />}
        <TierBadge tier={snapshot.tier} />
        <span>Priority {snapshot.priority}</span>
        {status && <StatusBadge status={status} />}
        {snapshot.is_archived && <Badge tone="warning">Archived</Badge>}
        {contents && <TagList tags={topicsOf(contents.tags)} />}
        <Link
          href={`${memoryHref(bank, id)}&panel=history`}
          prefetch={false}
          aria-label={`Version ${snapshot.version} of ${titleOf({ key, ...contents })}`}
          className="link ml-auto"
        >
          Version {snapshot.version}
        </Link>
      </div>
    </li>
  );
}

export function PastList({ bank, at, search }: { bank: string; at: string; search: string }): ReactNode {
  const past = usePages("viewPast", { bank, at, search, limit: 50 }, { keepPrevious: true });
  return (
    <Loaded query={past}>
      {(pages) => {
        const memories = pages.flatMap((page) => page.memories);
        return (
          <Section title={`${plural(pages[0]?.total ?? 0, "memory", "memories")} on ${formatDateTime(at)}`}>
            {pages[0] && <GapsNotice gaps={pages[0].gaps} />}
            {memories.length > 0 ? (
              <ul aria-label="Memories as they were" className="divide-y rounded-lg border">
                {memories.map((memory) => (
                  <PastRow key={memory.id} bank={bank} memory={memory} />
                ))}
              </ul>
            ) : (
              <EmptyState
                icon={History}
                title={search ? "No memory matches" : "Nothing to show at this moment"}
                description="Try a later moment."
              />
            )}
            <LoadMore query={past} />
          </Section>
        );
      }}
    </Loaded>
  );
}
