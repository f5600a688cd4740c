"use client";

import { Archive, Layers, Plug, Plus, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useOperation } from "@/components/data/hooks";
import { Button, ButtonLink } from "@/components/ui/button";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { EmptyState } from "@/components/ui/states";
import { useOrigin } from "@/components/ui/use-origin";
import { type FilterProps, isFiltered, type Searching } from "./filters";

interface EmptyListProps extends FilterProps {
  searching: Searching;
  setSearching: (changes: Partial<Searching>) => void;
  onCreate: () => void;
}

export function EmptyList({
  filters,
  setFilters,
  searching,
  setSearching,
  onCreate,
}: EmptyListProps): ReactNode {
  const bank = useBank();
  const origin = useOrigin();
  const hasAny = useOperation("previewMemories", { bank: bank.id, scope: "all", limit: 1 }).data?.memories
    .length;
  const showAll = <Button onClick={() => setFilters({ scope: "all" })}>Include archived</Button>;

  if (isFiltered(filters)) {
    return (
      <EmptyState
        icon={SearchX}
        title="No memory matches"
        description={
          filters.q &&
          searching.exact &&
          "Exact text is looked for in keys, values, summaries and descriptions."
        }
        action={
          <>
            <Button onClick={() => setFilters(null)}>Clear the filters</Button>
            {filters.q && !searching.all_banks && (
              <Button onClick={() => setSearching({ all_banks: true })}>Search all banks</Button>
            )}
            {filters.scope === "active" && showAll}
          </>
        }
      />
    );
  }
  if (filters.scope === "archived")
    return (
      <EmptyState
        icon={Archive}
        title="Nothing is archived"
        description="An archived memory is kept, with its history, and left out of recall."
      />
    );
  if (hasAny === undefined) return null;
  if (hasAny) return <EmptyState icon={Archive} title="Every memory here is archived" action={showAll} />;
  if (!bank.canWrite) return <EmptyState icon={Layers} title="This bank is empty" />;

  const command = [
    `curl ${origin}/api/v1/banks/${bank.id}/memories`,
    `-H "Authorization: Bearer $CAIRN_API_KEY" -H "Content-Type: application/json"`,
    `-d '{"memories": [{"key": "deploys", "value": "We deploy on Tuesdays."}]}'`,
  ].join(" \\\n  ");
  return (
    <EmptyState
      icon={Layers}
      title="This bank is empty"
      description="Write a memory, drop a file on this page to import it, or let an agent do the writing."
      action={
        <>
          <Button icon={Plus} onClick={onCreate}>
            Write the first one
          </Button>
          <ButtonLink icon={Plug} href="/connect">
            Connect an agent
          </ButtonLink>
        </>
      }
    >
      <CodeSnippet title="From a terminal" code={command} />
    </EmptyState>
  );
}
