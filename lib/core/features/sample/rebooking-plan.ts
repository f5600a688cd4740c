import type { NewTask } from "@/lib/contract/schemas/task";
import { createPlan } from "@/lib/core/features/tasks/create-task-graph";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { writeMemories } from "@/lib/core/memory/write/write";

const PLAN = "storm-rebooking";

const TASKS: NewTask[] = [
  { key: "rules", description: "Agree who is moved first" },
  { key: "engine", description: "Build the rebooking engine", depends_on: ["rules"] },
  { key: "find-space", description: "Find space on later sailings", parent: "engine" },
  {
    key: "move",
    description: "Move bookings without overselling",
    parent: "engine",
    depends_on: ["find-space"],
  },
  {
    key: "refund",
    description: "Refund those who cannot be moved",
    parent: "engine",
    depends_on: ["find-space"],
  },
  { key: "text", description: "Write the text message", depends_on: ["rules"] },
  { key: "desk", description: "Add an override for the harbour desk", depends_on: ["rules"] },
  { key: "rehearse", description: "Replay last winter's storm", depends_on: ["engine", "text"] },
  { key: "release", description: "Release before the autumn gales", depends_on: ["rehearse", "desk"] },
];

/** Part done, with ready tasks left for an agent to claim. */
export async function addRebookingPlan(ctx: BankContext): Promise<void> {
  const plan_summary = "Rebook passengers automatically when a sailing is cancelled";
  await createPlan(ctx, { plan_key: PLAN, plan_summary, tasks: TASKS, replace: true });
  await writeMemories(ctx, [
    {
      key: `${PLAN}/rules`,
      status: "completed",
      summary: "Medical travel, then residents, then by booking time.",
    },
    {
      key: `${PLAN}/find-space`,
      status: "completed",
      summary: "Searches the next six sailings on the route.",
    },
    { key: `${PLAN}/move`, status: "running" },
    {
      key: `${PLAN}/desk`,
      status: "blocked",
      summary: "Waiting for the harbour office to name who may override.",
    },
  ]);
}
