"use client";

import { useQueryStates } from "nuqs";
import { type ReactNode, useEffect } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { Loading } from "@/components/ui/states";
import type { TaskGraph } from "@/lib/contract/schemas/task";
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
  useReloadAtLeaseEnd(query.data, query.dataUpdatedAt, query.refetch);
  return (
    <Loaded query={query} loading={<Loading className="p-6" />}>
      {(graph) => <PlanView graph={graph} isStale={query.isError} />}
    </Loaded>
  );
}

/** Allows for a server whose clock is a little behind the browser's. */
const GRACE_MS = 2_000;

/** A lease runs out without any write, so no event tells of it. */
function useReloadAtLeaseEnd(graph: TaskGraph | undefined, loadedAt: number, reload: () => unknown): void {
  const ends = (graph?.tasks ?? []).flatMap(({ lease_expires_at }) =>
    lease_expires_at ? Date.parse(lease_expires_at) + GRACE_MS : [],
  );
  const next = Math.min(...ends.filter((end) => end > loadedAt));
  useEffect(() => {
    if (!Number.isFinite(next)) return;
    const timer = setTimeout(() => reload(), next - Date.now());
    return () => clearTimeout(timer);
  }, [next, reload]);
}
