"use client";

import { History, Undo2 } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { TimeField } from "@/components/activity/time-field";
import { useBank } from "@/components/banks/bank-context";
import { RollbackDialog } from "@/components/rollback/rollback-dialog";
import type { RollbackRequest } from "@/components/rollback/use-rollback";
import { Button } from "@/components/ui/button";
import { formatDateTime } from "@/components/ui/format";
import { SearchInput } from "@/components/ui/input";
import { Page, PageHeader } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import { PastComparison } from "./past-comparison";
import { PastList } from "./past-list";

const params = {
  view: parseAsStringLiteral(["browse", "compare"]).withDefault("browse"),
  at: parseAsString,
  to: parseAsString,
  search: parseAsString.withDefault(""),
};
const VIEWS = [
  { value: "browse", label: "Browse" },
  { value: "compare", label: "Compare" },
] as const;
const MINUTES_AGO = {
  "5 minutes ago": 5,
  "An hour ago": 60,
  "A day ago": 24 * 60,
  "A week ago": 7 * 24 * 60,
};

export function PastPage(): ReactNode {
  const { id: bank, canWrite } = useBank();
  const [{ view, at, to, search }, setParams] = useQueryStates(params);
  const [rollback, setRollback] = useState<RollbackRequest | null>(null);
  const settledSearch = useDebounced(search);
  const compares = view === "compare";

  const shortcuts = Object.entries(MINUTES_AGO).map(([label, minutes]) => (
    <Button
      key={label}
      onClick={() =>
        setParams({ at: new Date(Date.now() - minutes * 60_000).toISOString() }, { history: "push" })
      }
    >
      {label}
    </Button>
  ));
  const goBack = canWrite && at && (
    <Button
      icon={Undo2}
      onClick={() =>
        setRollback({ bank, selector: { after: at }, subject: `everything since ${formatDateTime(at)}` })
      }
    >
      Roll back to this moment…
    </Button>
  );
  return (
    <Page>
      <PageHeader
        title="As it was"
        description="Browse the bank as it stood at a moment, or compare two moments."
        actions={goBack}
      />
      <div className="flex flex-wrap items-end gap-3">
        <Segmented
          label="View"
          options={VIEWS}
          value={view}
          onChange={(chosen) => setParams({ view: chosen })}
        />
        <TimeField
          label={compares ? "From" : "Moment"}
          value={at}
          onChange={(time) => setParams({ at: time })}
        />
        {compares && (
          <TimeField label="To (now if empty)" value={to} onChange={(time) => setParams({ to: time })} />
        )}
        <SearchInput
          label="Filter by text or key"
          className="w-full sm:w-48"
          value={search}
          onChange={(event) => setParams({ search: event.target.value })}
        />
      </div>
      {!at && <EmptyState icon={History} title="Pick a moment" action={shortcuts} />}
      {at && !compares && <PastList bank={bank} at={at} search={settledSearch} />}
      {at && compares && <PastComparison bank={bank} from={at} to={to ?? undefined} search={settledSearch} />}
      {rollback && <RollbackDialog request={rollback} onClose={() => setRollback(null)} />}
    </Page>
  );
}
