"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { MouseEvent, ReactNode } from "react";
import { AuthorName } from "@/components/memory/author";
import { MemoryMarks } from "@/components/memory/badges";
import { MemoryLine } from "@/components/memory/text-line";
import { memoryHref } from "@/components/navigation/navigation";
import { useOpenMemory } from "@/components/navigation/panel-params";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Related, Relation } from "@/lib/contract/schemas/browse";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";

const RELATIONS: Partial<Record<Relation, string>> = {
  conflicts_newer: "Newer",
  conflicts_older: "Older",
  replaced_by: "Replaced by",
  replaces: "Replaces",
  parent: "Parent",
  child: "Child",
  before: "Before it",
  after: "After it",
};

/** What the other memory is to the open one, where a link's type alone would not say. */
const LINKS: Record<string, [to: string, from: string]> = {
  derived_from: ["Its source", "Made from it"],
  depends_on: ["It depends on", "Depends on it"],
  holds_with: ["Both hold", "Both hold"],
  kept_over: ["Once archived for it", "Once kept in its place"],
  supersedes: ["It would replace", "Would replace it"],
};

function labelOf({ relation, detail }: Related): string | undefined {
  if (relation !== "links_to" && relation !== "linked_from") return RELATIONS[relation];
  const type = detail ?? "";
  const words = type.replaceAll("_", " ");
  const [to, from] = (Object.hasOwn(LINKS, type) && LINKS[type]) || [`This ${words}`, `${words} this`];
  return relation === "links_to" ? to : from;
}

/** Another memory's text, author and time. Beside a bank's list or board, it opens without leaving that view. */
export function OtherMemory({ memory, label }: { memory: MemoryPreview; label?: string }): ReactNode {
  const [, open] = useOpenMemory();
  const bankPath = `/banks/${memory.bank_id}`;
  const staysInView = [bankPath, `${bankPath}/board`].includes(usePathname());

  function openInPlace(event: MouseEvent): void {
    if (!staysInView || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    open(memory.id, "push");
  }

  return (
    <div className="relative min-w-0 space-y-0.5">
      <Link
        href={memoryHref(memory.bank_id, memory.id)}
        prefetch={false}
        onClick={openInPlace}
        className="wrap-anywhere line-clamp-3 after:absolute after:inset-0 hover:underline"
      >
        <MemoryLine memory={memory} />
      </Link>
      <p className="flex items-center gap-1.5 text-muted text-xs">
        {label && (
          <span className="max-w-1/2 shrink-0 truncate font-medium text-ink first-letter:uppercase">
            {label}
          </span>
        )}
        <AuthorName author={memory.author} /> · <RelativeTime time={memory.memory_at} />
        <MemoryMarks memory={memory} />
      </p>
    </div>
  );
}

export function RelatedList({ label, related }: { label: string; related: Related[] }): ReactNode {
  return (
    <ul aria-label={label} className="divide-y rounded-lg border">
      {related.map((one) => (
        <li key={`${one.relation} ${one.detail} ${one.memory.id}`} className="px-3 py-2">
          <OtherMemory memory={one.memory} label={labelOf(one)} />
        </li>
      ))}
    </ul>
  );
}
