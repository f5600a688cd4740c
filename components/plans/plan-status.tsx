import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Plan } from "@/lib/contract/schemas/task";
import { LOOKS, type Look } from "./task-look";

/** A plan stays `pending` until its last task completes, so its badge looks at the tasks too. */
function lookOfPlan({ status, counts }: Plan): Look {
  if (status && status !== "pending") return LOOKS[status];
  if (counts.failed > 0) return { ...LOOKS.failed, label: `${counts.failed} failed` };
  if (counts.pending < counts.total) return { ...LOOKS.running, label: "In progress" };
  return { ...LOOKS.pending, label: "Not started" };
}

export function PlanStatus({ plan }: { plan: Plan }): ReactNode {
  if (plan.is_archived) return <Badge>Archived</Badge>;
  const { tone, icon, label } = lookOfPlan(plan);
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
