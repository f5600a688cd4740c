"use client";

import { Activity, Ban, Undo2 } from "lucide-react";
import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { type OpenBank, useBank } from "@/components/banks/bank-context";
import { useOperation, usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { RollbackDialog } from "@/components/rollback/rollback-dialog";
import type { RollbackRequest } from "@/components/rollback/use-rollback";
import { Button } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { EmptyState } from "@/components/ui/states";
import { BurstChart } from "./burst-chart";
import { EventRow } from "./event-row";
import { FilterBar } from "./filter-bar";
import { activityParams, actorParam, selectorOf } from "./filters";

const STEADY = { keepPrevious: true };

export function BankActivityPage(): ReactNode {
  return <ActivityPage bank={useBank()} />;
}

/** The feed of one bank, or of all the account's. */
export function ActivityPage({ bank }: { bank?: OpenBank }): ReactNode {
  const [filters, setFilters] = useQueryStates(activityParams, { history: "push" });
  const [rollback, setRollback] = useState<RollbackRequest | null>(null);
  const selector = selectorOf(filters);
  const shown = { bank: bank?.id, kind: filters.kind ?? undefined, ...selector };
  const feed = usePages("listActivity", { ...shown, limit: 30 }, STEADY);
  const summary = useOperation("summarizeActivity", shown, STEADY);
  const ofAnyone = { ...shown, ...selectorOf({ ...filters, actor: null }) };
  const actors = useOperation("summarizeActivity", ofAnyone, STEADY).data?.actors ?? [];

  const { key_id } = selector;
  const actorName = actors.find(({ actor }) => actorParam(actor) === filters.actor)?.actor.name;
  const hasSelection = Object.values(selector).some(Boolean);
  const latest = feed.isPlaceholderData ? [] : (feed.data?.[0]?.events ?? []);
  const mayRevoke = useAccount().role === "admin" || latest.some(({ is_by_own_key }) => is_by_own_key);
  const subject = actorName ? `the selected writes of ${actorName}` : "the selected writes";
  const actions = (bank?.canWrite ?? true) && (
    <>
      {key_id && mayRevoke && (
        <Button icon={Ban} onClick={() => setRollback({ revoke: key_id, subject: actorName ?? "this key" })}>
          Revoke this key and undo its writes
        </Button>
      )}
      {bank && (
        <Button
          variant="primary"
          icon={Undo2}
          disabled={!hasSelection || filters.kind !== null}
          title={
            filters.kind ? "A rollback covers every kind of change. Clear that filter first." : undefined
          }
          onClick={() => setRollback({ bank: bank.id, selector, subject })}
        >
          Roll back…
        </Button>
      )}
    </>
  );
  const description = bank?.canWrite
    ? "Who changed what. To take changes back, choose an actor, a run or a time, and roll back."
    : `Who changed what${bank ? "" : ", in all your banks"}.`;

  return (
    <Page>
      <PageHeader title="Activity" description={description} actions={actions} />
      <BurstChart buckets={summary.data?.buckets ?? []} onSelect={setFilters} />
      <FilterBar filters={filters} actors={actors} onChange={setFilters} />
      <Loaded query={feed}>
        {(pages) => {
          const events = pages.flatMap((page) => page.events);
          if (events.length === 0) return <NoActivity isFiltered={hasSelection || filters.kind !== null} />;
          return (
            <ul aria-label="Changes" className="divide-y rounded-lg border">
              {events.map((event) => (
                <EventRow
                  key={`${event.bank_id} ${event.id}`}
                  event={event}
                  showBank={!bank}
                  onFilter={setFilters}
                  onRollBack={setRollback}
                />
              ))}
            </ul>
          );
        }}
      </Loaded>
      <LoadMore query={feed} />
      {rollback && <RollbackDialog request={rollback} onClose={() => setRollback(null)} />}
    </Page>
  );
}

function NoActivity({ isFiltered }: { isFiltered: boolean }): ReactNode {
  if (isFiltered) return <EmptyState icon={Activity} title="No change fits these filters" />;
  return (
    <EmptyState
      icon={Activity}
      title="Nothing has changed yet"
      description="Each write appears here as it happens, with who made it and a way to take it back."
    />
  );
}
