"use client";

import { History } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { SnapshotDiff } from "@/components/diff/snapshot-diff";
import { isGeneratedKey, titleOf } from "@/components/memory/title";
import { memoryHref } from "@/components/navigation/navigation";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { EmptyState } from "@/components/ui/states";
import { GapsNotice } from "./gaps-notice";

const LOOKS = {
  added: { label: "Added", tone: "success" },
  changed: { label: "Changed", tone: "info" },
  archived: { label: "Archived", tone: "warning" },
} as const;

interface PastComparisonProps {
  bank: string;
  from: string;
  to: string | undefined;
  search: string;
}

export function PastComparison({ bank, from, to, search }: PastComparisonProps): ReactNode {
  const input = { bank, from, to, search, limit: 30 };
  const comparison = usePages("comparePast", input, { keepPrevious: true });
  return (
    <Loaded query={comparison}>
      {(pages) => {
        const changes = pages.flatMap((page) => page.changes);
        const counts = Object.entries(pages[0]?.counts ?? {}).map(
          ([name, count]) => `${formatCount(count)} ${name}`,
        );
        return (
          <Section title={`${counts.join(", ")}${to ? "" : " since then"}`}>
            {pages[0] && <GapsNotice gaps={pages[0].gaps} />}
            {changes.length > 0 ? (
              <ul aria-label="Differences" className="divide-y rounded-lg border">
                {changes.map(({ id, key, change, before, after }) => (
                  <li key={id} className="space-y-2 px-3 py-2.5">
                    <div className="flex items-center gap-2">
                      <Badge tone={LOOKS[change].tone}>{LOOKS[change].label}</Badge>
                      <Link
                        href={memoryHref(bank, id)}
                        prefetch={false}
                        className={cn(
                          "truncate font-medium hover:underline",
                          !isGeneratedKey(key) && "font-mono text-xs",
                        )}
                      >
                        {titleOf({ key, ...(after.contents ?? before?.contents) })}
                      </Link>
                    </div>
                    <SnapshotDiff before={before} after={after} />
                  </li>
                ))}
              </ul>
            ) : (
              <EmptyState
                icon={History}
                title={search ? "No memory matches" : "Nothing differs between these moments"}
              />
            )}
            <LoadMore query={comparison} />
          </Section>
        );
      }}
    </Loaded>
  );
}
