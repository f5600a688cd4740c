"use client";

import { Plus, Workflow } from "lucide-react";
import Link from "next/link";
import { parseAsBoolean, useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { isGeneratedKey } from "@/components/memory/title";
import { Button, ButtonLink } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { formatCount } from "@/components/ui/format";
import { Page, PageHeader } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState } from "@/components/ui/states";
import type { Plan } from "@/lib/contract/schemas/task";
import { CreatePlanDialog } from "./create-plan-dialog";
import { PlanStatus } from "./plan-status";
import { ProgressBar } from "./progress-bar";
import { planHref } from "./search-params";
import { titleOfPlan } from "./task-look";

export function PlanList(): ReactNode {
  const bank = useBank();
  const [isCreating, setCreating] = useState(false);
  const [archived, setArchived] = useQueryState("archived", parseAsBoolean.withDefault(false));
  const query = usePages(
    "listPlans",
    { bank: bank.id, include_archived: archived, limit: 25 },
    { keepPrevious: true },
  );

  return (
    <Page>
      <PageHeader
        title="Plans"
        description="Tasks with dependencies, which agents claim and finish while you watch."
        actions={
          <>
            <Checkbox
              label="Show archived"
              checked={archived}
              onCheckedChange={setArchived}
              className="mr-2"
            />
            {bank.canWrite && (
              <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
                New plan
              </Button>
            )}
          </>
        }
      />
      <Loaded query={query}>
        {(pages) => {
          const plans = pages.flatMap((page) => page.plans);
          if (plans.length === 0) return <NoPlans bankId={bank.id} />;
          return (
            <ul aria-label="Plans" className="divide-y overflow-hidden rounded-lg border">
              {plans.map((plan) => (
                <PlanRow key={plan.id} bankId={bank.id} plan={plan} />
              ))}
            </ul>
          );
        }}
      </Loaded>
      <LoadMore query={query} />
      {isCreating && <CreatePlanDialog bankId={bank.id} onClose={() => setCreating(false)} />}
    </Page>
  );
}

function PlanRow({ bankId, plan }: { bankId: string; plan: Plan }): ReactNode {
  return (
    <li>
      <Link
        href={planHref(bankId, plan.key)}
        className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3 -outline-offset-2 hover:bg-subtle"
      >
        <div className="min-w-0 flex-1 basis-64">
          <p className="truncate font-medium">{titleOfPlan(plan)}</p>
          <p className="truncate text-muted text-xs">
            <RelativeTime time={plan.created_at} />
            {!isGeneratedKey(plan.key) && <span className="font-mono"> · {plan.key}</span>}
          </p>
        </div>
        <div className="flex w-28">
          <PlanStatus plan={plan} />
        </div>
        <div className="w-40 space-y-1">
          <p className="text-muted text-xs tabular-nums">
            {formatCount(plan.counts.completed)} of {formatCount(plan.counts.total)} done
          </p>
          <ProgressBar counts={plan.counts} />
        </div>
      </Link>
    </li>
  );
}

function NoPlans({ bankId }: { bankId: string }): ReactNode {
  return (
    <EmptyState
      icon={Workflow}
      title="No plans yet"
      description="Ask a connected agent to “plan this work as a task graph in Cairn”, or write one yourself. It appears here as soon as it exists."
      action={<ButtonLink href={`/connect?bank=${bankId}&tools=full`}>Connect an agent</ButtonLink>}
    />
  );
}
