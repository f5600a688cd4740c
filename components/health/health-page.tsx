"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { Queue } from "@/components/queue/queue";
import { useMemoryInBank } from "@/components/queue/use-memory-in-bank";
import { Page, PageHeader } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { EmptyQueries } from "./empty-queries";
import { StaleMemories } from "./stale-memories";

const VIEWS = [
  { value: "queue", label: "Queue" },
  { value: "stale", label: "Stale" },
  { value: "never-recalled", label: "Never recalled" },
  { value: "empty-queries", label: "Empty queries" },
] as const;
const viewParam = parseAsStringLiteral(VIEWS.map(({ value }) => value)).withDefault("queue");

const ALL_CLEAR = {
  title: "Nothing in this bank needs you",
  description: "Held changes, conflicts, credentials, repeats and junk are listed here as agents write them.",
};

/** One bank's part of the queue, and three lists for tidying that never ask for attention by themselves. */
export function HealthPage(): ReactNode {
  const { id: bank } = useBank();
  const [view, setView] = useQueryState("view", viewParam);
  const { open, panel } = useMemoryInBank(bank);
  return (
    <Page className="gap-4">
      <PageHeader
        title="Health"
        actions={<Segmented label="List" options={VIEWS} value={view} onChange={setView} />}
      />
      {view === "queue" && <Queue bank={bank} allClear={ALL_CLEAR} />}
      {view === "stale" && <StaleMemories reason="working" onOpen={open} />}
      {view === "never-recalled" && <StaleMemories reason="never_recalled" onOpen={open} />}
      {view === "empty-queries" && <EmptyQueries />}
      {panel}
    </Page>
  );
}
