import * as contract from "@/lib/contract/plans";
import { implement } from "@/lib/core/kernel/request/implement";
import { blockedBy, longestRemainingChain } from "./graph/remaining-work";
import { toPlan } from "./list-plans";
import { requirePlan } from "./lookup";
import { tasksUnder } from "./plan-tasks";
import { readyTasks } from "./ready";

export const getTaskGraph = implement(
  contract.getTaskGraph,
  async (ctx, { plan_key, status, offset }) => {
    const plan = await requirePlan(ctx, plan_key);
    const all = await tasksUnder(ctx, plan_key);
    const keys = new Set(all.map((task) => task.key));
    const parents = new Set(all.map((task) => task.parent_key));
    const ready = new Set((await readyTasks(ctx, plan, { limit: null })).map((task) => task.key));
    const halted = all.filter((task) => task.status === "failed" || task.status === "blocked");
    const stuck = new Set(blockedBy(all, new Set(halted.map((task) => task.key))));

    const tasks = all
      .filter((task) => status === undefined || task.status === status)
      .slice(offset)
      .map((task) => ({
        ...task,
        depends_on: task.depends_on.filter((key) => keys.has(key)),
        is_ready: ready.has(task.key),
        is_stuck: stuck.has(task.key),
      }));
    const leaves = all
      .filter((task) => !parents.has(task.key))
      .map((task) => ({ status: task.status, count: 1 }));
    return { plan: toPlan(plan, leaves), tasks, longest_chain: longestRemainingChain(all) };
  },
  { transaction: "snapshot" },
);
