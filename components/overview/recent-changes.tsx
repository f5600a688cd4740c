"use client";

import {
  Archive,
  ArchiveRestore,
  type LucideIcon,
  Pencil,
  Plus,
  SlidersHorizontal,
  Trash2,
} from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { memoryHref } from "@/components/navigation/navigation";
import { ButtonLink } from "@/components/ui/button";
import { plural } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import type { OutputOf } from "@/lib/contract";

type Change = OutputOf<"listRecentChanges">["changes"][number];

const ICONS: Record<string, LucideIcon> = {
  created: Plus,
  edited: Pencil,
  archived: Archive,
  unarchived: ArchiveRestore,
  deleted: Trash2,
};

export function RecentChanges(): ReactNode {
  const query = useOperation("listRecentChanges", { limit: 12 });
  return (
    <Section
      title="Recent changes"
      actions={
        <ButtonLink href="/activity" prefetch={false} variant="ghost" className="-mr-2 px-2">
          All activity
        </ButtonLink>
      }
    >
      <Loaded query={query}>
        {({ changes }) =>
          changes.length > 0 ? (
            <ol className="-mx-2">
              {changes.map((change) => (
                <ChangeRow key={`${change.at} ${change.memory_id} ${change.kind}`} change={change} />
              ))}
            </ol>
          ) : (
            <p className="text-muted">Each write by an agent or a person will show here.</p>
          )
        }
      </Loaded>
    </Section>
  );
}

function ChangeRow({ change }: { change: Change }): ReactNode {
  const Icon = ICONS[change.kind] ?? SlidersHorizontal;
  const key = change.count === 1 ? change.key : null;
  return (
    <li>
      <Link
        href={
          key === null ? `/banks/${change.bank_id}/activity` : memoryHref(change.bank_id, change.memory_id)
        }
        prefetch={false}
        className="flex items-center gap-2.5 rounded-md px-2 py-1.5 hover:bg-subtle"
      >
        <span className="grid size-6 shrink-0 place-items-center rounded-full border text-muted">
          <Icon aria-hidden className="size-3" />
        </span>
        <span className="min-w-0 flex-1">
          <span className="block truncate first-letter:uppercase">
            {change.kind}{" "}
            {key === null ? (
              plural(change.count, "memory", "memories")
            ) : (
              <span className="font-mono text-xs">{key}</span>
            )}
          </span>
          <span className="block truncate text-muted text-xs">
            {change.author.name} · {change.bank_name}
          </span>
        </span>
        <RelativeTime time={change.at} className="self-start pt-0.5 text-muted text-xs" />
      </Link>
    </li>
  );
}
