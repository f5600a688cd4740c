import { z } from "zod";
import { declare } from "./declare";
import { BankRef, JsonRecord, JsonValue, NextCursor, PageInput, upToFirstFault } from "./schemas/common";
import { PlaybookRow } from "./schemas/entry";
import { Memory, Status, Tags } from "./schemas/memory";
import { NewTask, Plan, PlanKey, TaskBrief, TaskGraph, TaskKey, TaskUpdate } from "./schemas/task";

const reads = { permission: "memory:read", effect: "read", access: "public" } as const;
const writes = { permission: "memory:write", effect: "write" } as const;

const NewTasks = upToFirstFault(z.array(NewTask).min(1, "must hold at least one task"));
const Created = z.object({
  tasks_created: z.int(),
  tasks: z.array(TaskBrief.extend({ metadata: JsonRecord })),
});
const DependencyInput = z.strictObject({
  bank: BankRef,
  key: TaskKey,
  depends_on: TaskKey.describe("The full key of the task that must complete first."),
});
const Dependencies = z.object({ key: z.string(), depends_on: z.array(z.string()) });

export const createTaskGraph = declare({
  ...writes,
  name: "plan.create",
  summary: "Create a plan and its tasks, all or none. Reusing a plan's key starts it over.",
  http: "POST /banks/{bank}/plans",
  createsBank: true,
  mcp: {
    tool: "create_task_graph",
    description:
      "Create a plan of tasks with dependencies, for you or several workers to take on with claim_task. Reusing a plan_key starts that plan over; to extend one use add_tasks.",
  },
  input: z.strictObject({
    bank: BankRef,
    plan_key: PlanKey,
    plan_summary: z.string().describe("The goal, in one line."),
    tags: Tags.optional(),
    tasks: NewTasks,
    replace: z.boolean().default(true).describe("False refuses a plan_key that is in use."),
  }),
  output: Created.extend({ plan: PlaybookRow }),
});

export const listPlans = declare({
  ...reads,
  name: "plan.list",
  summary: "List a bank's plans with their progress, newest first.",
  http: "GET /banks/{bank}/plans",
  mcp: { tool: "list_plans", description: "List the plans and their progress, newest first." },
  input: z.strictObject({ bank: BankRef, include_archived: z.boolean().default(false), ...PageInput }),
  output: z.object({ plans: z.array(Plan), next_cursor: NextCursor }),
});

export const getTaskGraph = declare({
  ...reads,
  name: "plan.get",
  summary: "Read a plan with all its tasks, who holds them and the longest remaining chain.",
  http: "GET /banks/{bank}/plans/{plan_key}",
  mcp: {
    tool: "get_task_graph",
    description:
      "Show a plan's tasks with their status, dependencies and workers. On a large plan give a status, or use list_ready_tasks.",
  },
  input: z.strictObject({
    bank: BankRef,
    plan_key: PlanKey,
    status: Status.optional().describe("List only tasks with this status."),
    offset: z.int().min(0).default(0).describe("Skip this many tasks."),
  }),
  output: TaskGraph,
});

export const addTasks = declare({
  ...writes,
  name: "task.add",
  summary: "Add tasks to a plan, all or none.",
  http: "POST /banks/{bank}/plans/{plan_key}/tasks",
  mcp: {
    tool: "add_tasks",
    description:
      "Add tasks or subtasks to a plan. They may depend on each other and on tasks already in it. A completed plan reopens.",
  },
  input: z.strictObject({ bank: BankRef, plan_key: PlanKey, tasks: NewTasks }),
  output: Created,
});

export const removeTask = declare({
  ...writes,
  name: "task.remove",
  summary: "Take a task and its subtasks out of their plan, and archive them.",
  http: "DELETE /banks/{bank}/tasks/{key}",
  mcp: {
    tool: "remove_task",
    description:
      "Take a task and its subtasks out of their plan. They are archived, and tasks that depended on them no longer wait for them.",
  },
  input: z.strictObject({ bank: BankRef, key: TaskKey }),
  output: z.object({
    removed_keys: z.array(z.string()),
    undo: z
      .array(
        Memory.pick({ id: true, parent_key: true, status: true, is_archived: true }).extend({
          if_version: z.int(),
        }),
      )
      .describe("The updates that would put them back."),
  }),
});

export const addDependency = declare({
  ...writes,
  name: "task.add_dependency",
  summary: "Make a task wait for another. A cycle is refused.",
  http: "POST /banks/{bank}/tasks/{key}/dependencies",
  mcp: {
    tool: "add_dependency",
    description: "Make a task wait until another completes. A cycle is refused.",
  },
  input: DependencyInput,
  output: Dependencies,
});

export const removeDependency = declare({
  ...writes,
  name: "task.remove_dependency",
  summary: "Stop a task from waiting for another.",
  http: "DELETE /banks/{bank}/tasks/{key}/dependencies",
  mcp: { tool: "remove_dependency", description: "Stop a task from waiting for another." },
  input: DependencyInput,
  output: Dependencies,
});

export const updateTaskStatus = declare({
  ...writes,
  proposable: true,
  name: "task.update_status",
  summary: "Set a task's status, whatever its dependencies and whoever holds it.",
  http: "PUT /banks/{bank}/tasks/{key}/status",
  mcp: {
    tool: "update_task_status",
    description:
      "Set a task's status directly, ignoring dependencies and claims. A parent completes with its last child. If you claimed the task, use finish_task instead. Set a failed task to pending to retry it.",
  },
  input: z.strictObject({
    bank: BankRef,
    key: TaskKey,
    status: Status,
    result: JsonValue.optional().describe("Stored at value.result."),
    summary: z.string().optional(),
  }),
  output: TaskUpdate,
});

export const listBlockedTasks = declare({
  ...reads,
  name: "task.list_blocked",
  summary: "List the tasks that cannot start until this one completes.",
  http: "GET /banks/{bank}/tasks/{key}/blocked",
  mcp: {
    tool: "list_blocked_tasks",
    description:
      "Show what a failed or unfinished task holds up: every task of its plan that waits for it, directly or not, nearest first.",
  },
  input: z.strictObject({ bank: BankRef, key: TaskKey, limit: z.int().min(1).max(1000).default(100) }),
  output: z.object({ tasks: z.array(TaskBrief), total: z.int() }),
});
