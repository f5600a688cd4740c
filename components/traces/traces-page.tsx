"use client";

import { Route } from "lucide-react";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { BankFilterBar } from "@/components/banks/bank-filter-bar";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Notice } from "@/components/ui/states";
import { TraceOverview } from "./trace-overview";
import { TracePanel } from "./trace-panel";
import { traceParams } from "./trace-params";
import { TraceTable } from "./trace-table";

const SHOW = [
  { value: "all", label: "All" },
  { value: "empty", label: "Found nothing" },
] as const;

export function TracesPage(): ReactNode {
  const [{ bank, show, delivering, run, trace }, setParams] = useQueryStates(traceParams);
  const filters = {
    bank_id: bank ?? undefined,
    memory_id: delivering ?? undefined,
    run_id: run ?? undefined,
    empty: show === "empty" || undefined,
  };
  const traces = usePages("listTraces", { ...filters, limit: 50 });
  const isFiltered = Object.values(filters).some(Boolean);
  const open = (id: string | null): void =>
    void setParams({ trace: id }, { history: trace ? "replace" : "push" });

  const empty = isFiltered ? (
    <EmptyState icon={Route} title="No recall fits these filters" />
  ) : (
    <EmptyState
      icon={Route}
      title="No recalls yet"
      description="Each time an agent recalls, its query, ranking and what was cut appear here."
      action={<ButtonLink href="/connect">Connect an agent</ButtonLink>}
    />
  );
  return (
    <Page>
      <PageHeader title="Traces" description="What agents asked for, and what they were given." />
      <TraceOverview bank={filters.bank_id} />
      <BankFilterBar
        bank={bank}
        onBank={(id) => setParams({ bank: id })}
        isFiltered={isFiltered}
        onClear={() => setParams({ bank: null, show: null, delivering: null, run: null })}
      >
        <Segmented
          label="Show"
          options={SHOW}
          value={show}
          onChange={(chosen) => setParams({ show: chosen })}
        />
      </BankFilterBar>
      {delivering && <Notice>Showing only the recalls that delivered one memory.</Notice>}
      {run && (
        <Notice>
          Showing only the run {run}.{" "}
          <Link href={`/activity?run=${encodeURIComponent(run)}`} className="link underline">
            See what it saved
          </Link>
        </Notice>
      )}
      <Loaded query={traces}>
        {(pages) => {
          const rows = pages.flatMap((page) => page.traces);
          return rows.length > 0 ? <TraceTable traces={rows} openId={trace} onOpen={open} /> : empty;
        }}
      </Loaded>
      <LoadMore query={traces} />
      {trace && <TracePanel id={trace} onClose={() => open(null)} />}
    </Page>
  );
}
