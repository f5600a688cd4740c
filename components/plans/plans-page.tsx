"use client";

import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { Loading } from "@/components/ui/states";
import { PlanList } from "./plan-list";
import { PlanView } from "./plan-view";
import { planParams } from "./search-params";

export function PlansPage(): ReactNode {
  const [{ plan }] = useQueryStates(planParams);
  return plan === null ? <PlanList /> : <LivePlan key={plan} planKey={plan} />;
}

function LivePlan({ planKey }: { planKey: string }): ReactNode {
  const input = { bank: useBank().id, plan_key: planKey };
  const query = useOperation("getTaskGraph", input);
  return (
    <Loaded query={query} loading={<Loading className="p-6" />}>
      {(graph) => <PlanView graph={graph} isStale={query.isError} />}
    </Loaded>
  );
}
