"use client";

import { SearchX, Waypoints } from "lucide-react";
import Link from "next/link";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { entityHref, KIND_NAMES, KINDS } from "@/components/memory/entity-kinds";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { Highlight } from "@/components/ui/highlight";
import { SearchInput } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { Table, Td, Th } from "@/components/ui/table";
import { useDebounced } from "@/components/ui/use-debounced";
import type { Entity } from "@/lib/contract/schemas/entity";

const FILTERS = {
  search: parseAsString.withDefault(""),
  kind: parseAsStringLiteral(["all", ...KIND_NAMES]).withDefault("all"),
};

const KIND_OPTIONS = [
  { value: "all" as const, label: "All" },
  ...KIND_NAMES.map((value) => ({ value, label: KINDS[value].plural })),
];

function EntityTable({ entities, search }: { entities: Entity[]; search: string }): ReactNode {
  const bank = useBank();
  return (
    <Table label="Entities">
      <thead>
        <tr>
          <Th>Entity</Th>
          <Th className="@lg:table-cell hidden">Kind</Th>
          <Th className="text-right">Memories</Th>
          <Th className="text-right">Last mentioned</Th>
        </tr>
      </thead>
      <tbody>
        {entities.map((entity) => (
          <tr key={entity.name}>
            <Td className="w-full max-w-0 truncate">
              <Link href={entityHref(bank.id, entity.name)} className="font-medium hover:underline">
                <Highlight text={entity.name} term={search} />
              </Link>
            </Td>
            <Td className="@lg:table-cell hidden min-w-28">
              <Badge tone={KINDS[entity.kind].tone}>{KINDS[entity.kind].label}</Badge>
            </Td>
            <Td className="text-right tabular-nums">{formatCount(entity.memories)}</Td>
            <Td className="whitespace-nowrap text-right text-muted">
              <RelativeTime time={entity.last_at} />
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function EntityList(): ReactNode {
  const bank = useBank();
  const [{ search, kind }, setFilters] = useQueryStates(FILTERS);
  const term = useDebounced(search);
  const input = { bank: bank.id, search: term || undefined, kind: kind === "all" ? undefined : kind };
  const pages = usePages("listEntities", input, { keepPrevious: true });

  const empty =
    term || kind !== "all" ? (
      <EmptyState
        icon={SearchX}
        title="No entity matches"
        action={<Button onClick={() => setFilters(null)}>Clear filters</Button>}
      />
    ) : (
      <EmptyState
        icon={Waypoints}
        title="No entities yet"
        description="Write a memory such as “Ada Okafor moved the billing service to Frankfurt”, and its names appear here."
      />
    );

  return (
    <>
      <PageHeader
        title="Entities"
        description="The people, places and identifiers that this bank's memories mention. Recall follows them from one memory to the next."
      />
      <div className="flex flex-wrap gap-2">
        <SearchInput
          label="Search entities"
          maxLength={200}
          value={search}
          onChange={(event) => setFilters({ search: event.target.value })}
          className="min-w-48 flex-1"
        />
        <Segmented
          label="Kind"
          value={kind}
          onChange={(next) => setFilters({ kind: next })}
          options={KIND_OPTIONS}
        />
      </div>
      <Loaded query={pages}>
        {(loaded) => {
          const entities = loaded.flatMap((page) => page.entities);
          return entities.length > 0 ? <EntityTable entities={entities} search={term} /> : empty;
        }}
      </Loaded>
      <LoadMore query={pages} />
    </>
  );
}
