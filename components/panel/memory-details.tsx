"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { AuthorName } from "@/components/memory/author";
import { KIND_LABELS } from "@/components/memory/labels";
import { memoryHref } from "@/components/navigation/navigation";
import { formatDateTime } from "@/components/ui/format";
import { Details, Section } from "@/components/ui/page";
import type { Memory } from "@/lib/contract/schemas/memory";
import { DETAIL_SECTIONS } from "./detail-sections";

/** `isMember` is false for a visitor to a public bank, who may read memories but not how they are used. */
export function MemoryDetails({ memory, isMember }: { memory: Memory; isMember: boolean }): ReactNode {
  return (
    <div className="flex flex-col gap-6">
      <Details
        items={[
          { label: "Key", value: <span className="font-mono text-xs">{memory.key}</span> },
          { label: "Id", value: <span className="font-mono text-xs">{memory.id}</span> },
          { label: "Kind", value: KIND_LABELS[memory.kind] },
          { label: "Version", value: memory.version },
          { label: "Written by", value: <AuthorName author={memory.author} /> },
          { label: "Created", value: formatDateTime(memory.created_at) },
          { label: "Updated", value: formatDateTime(memory.updated_at) },
        ]}
      />
      <Relatives memory={memory} />
      {isMember &&
        Object.entries(DETAIL_SECTIONS).map(([name, DetailSection]) => (
          <DetailSection key={name} bank={memory.bank_id} memory={memory} />
        ))}
    </div>
  );
}

const CHILDREN_SHOWN = 50;

function Relatives({ memory }: { memory: Memory }): ReactNode {
  const { bank_id: bank, id, key, parent_key } = memory;
  const parent = useOperation("getMemoryByKey", parent_key ? { bank, key: parent_key } : null).data;
  const children = useOperation("previewMemories", {
    bank,
    parent_key: key,
    scope: "all",
    sort: "key",
    order: "asc",
    limit: CHILDREN_SHOWN,
  }).data;
  const links = useOperation("listLinks", { bank, id }).data?.links ?? [];

  const relatives = [
    ...(parent ? [{ relation: "Parent", id: parent.id, key: parent.key }] : []),
    ...(children?.memories ?? []).map((child) => ({ relation: "Child", id: child.id, key: child.key })),
    ...links.map((link) => {
      const type = link.type.replaceAll("_", " ");
      return link.from_id === id
        ? { relation: `This ${type}`, id: link.to_id, key: link.to_key }
        : { relation: `${type} this`, id: link.from_id, key: link.from_key };
    }),
  ];
  if (relatives.length === 0) return null;
  return (
    <Section
      title="Links"
      description={children?.next_cursor && `The first ${CHILDREN_SHOWN} children are shown.`}
    >
      <ul>
        {relatives.map((relative) => (
          <li key={`${relative.relation} ${relative.id}`} className="flex h-6 items-center gap-3">
            <span className="w-28 shrink-0 truncate text-muted first-letter:uppercase">
              {relative.relation}
            </span>
            <Link
              href={memoryHref(bank, relative.id)}
              prefetch={false}
              className="link truncate font-mono text-xs"
            >
              {relative.key}
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}
