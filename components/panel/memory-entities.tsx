"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { entityHref, KINDS } from "@/components/memory/entity-kinds";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/page";
import type { Memory } from "@/lib/contract/schemas/memory";

/** The memory panel's links to what a memory mentions. */
export function MemoryEntities({ bank, memory }: { bank: string; memory: Memory }): ReactNode {
  const entities = useOperation("listEntities", { bank, memory_id: memory.id }).data?.entities ?? [];
  if (entities.length === 0) return null;
  return (
    <Section title="Entities">
      <div className="flex flex-wrap gap-1.5">
        {entities.map(({ name, kind }) => (
          <Link
            key={name}
            href={entityHref(memory.bank_id, name)}
            className="flex min-h-6 max-w-full items-center"
          >
            <Badge tone={KINDS[kind].tone}>{name}</Badge>
          </Link>
        ))}
      </div>
    </Section>
  );
}
