"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { AuthorName } from "@/components/memory/author";
import { MemoryLine } from "@/components/memory/text-line";
import { memoryHref } from "@/components/navigation/navigation";
import { Badge, type Tone } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Memory } from "@/lib/contract/schemas/memory";
import type { LineageEntry } from "@/lib/contract/schemas/store";

function standingOf({ status, is_superseded }: LineageEntry, isSource: boolean): [label: string, tone: Tone] {
  if (status === "pending") return ["Pending", "warning"];
  if (status === "rejected") return ["Rejected", "danger"];
  if (is_superseded) return ["Superseded", "neutral"];
  if (status !== null && status !== "accepted") return [status, "neutral"];
  return isSource ? ["Source", "info"] : ["Current", "success"];
}

export function LineageSection({ bank, memory }: { bank: string; memory: Memory }): ReactNode {
  const isRelevant = memory.kind === "note" || memory.is_withheld;
  const lineage = useOperation("getLineage", isRelevant ? { bank, id: memory.id } : null).data?.lineage;
  // One step either way is under Replacements already.
  if (
    !lineage ||
    (lineage.length <= 2 && lineage.every(({ status }) => status === null || status === "accepted"))
  )
    return null;
  const sources = lineage.find((entry) => entry.memory_id === memory.id)?.derived_from ?? [];
  const numberOf = (id: string): number => lineage.findIndex((entry) => entry.memory_id === id) + 1;

  return (
    <Section title="Lineage" description="Each note that took the place of another, oldest first.">
      <ol aria-label="Lineage" className="flex flex-col gap-2">
        {lineage.map((entry, index) => {
          const isOpen = entry.memory_id === memory.id;
          const [label, tone] = standingOf(entry, sources.includes(entry.memory_id));
          return (
            <li
              key={entry.memory_id}
              aria-current={isOpen || undefined}
              className={cn("flex gap-2.5 rounded-md border p-2.5", isOpen && "border-accent")}
            >
              <span className="grid size-5 shrink-0 place-items-center rounded-full bg-strong text-muted text-xs tabular-nums">
                {index + 1}
              </span>
              <div className="min-w-0 flex-1 space-y-1">
                <Link
                  href={`${memoryHref(memory.bank_id, entry.memory_id)}&panel=details`}
                  className="wrap-anywhere line-clamp-3 hover:underline"
                >
                  <MemoryLine memory={entry} />
                </Link>
                <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
                  <Badge tone={tone}>{label}</Badge>
                  {entry.supersedes.length > 0 && (
                    <span>in place of {entry.supersedes.map(numberOf).join(", ")}</span>
                  )}
                  <AuthorName author={entry.written_by} />
                  <RelativeTime time={entry.created_at} />
                </p>
              </div>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
