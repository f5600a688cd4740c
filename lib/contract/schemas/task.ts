import { z } from "zod";
import { Id, JsonValue, Timestamp, upToFirstFault } from "./common";
import { Key, Priority, Status, Tags } from "./memory";

export const PlanKey = Key.describe("The plan's key.");
export const TaskKey = Key.describe("The task's full key: <plan_key>/<key>.");
export const ClaimId = Id.describe("From claim_task.");
export const LeaseSeconds = z
  .int()
  .min(1)
  .max(86_400)
  .default(300)
  .describe("Another worker may take the task if you neither finish nor renew in this time.");

export const NewTask = z.strictObject({
  key: Key.describe("Unique in the plan. The task is stored as <plan_key>/<key>."),
  description: z.string().describe("What to do."),
  value: JsonValue.optional().describe("Any input for the worker."),
  depends_on: upToFirstFault(z.array(z.string().min(1)))
    .optional()
    .describe("Keys of the tasks that must complete first."),
  tags: Tags.optional(),
  parent: Key.optional().describe("The key of another task, to make this one its subtask."),
  priority: Priority.optional().describe("1-100, default 50. Among ready tasks, higher is claimed first."),
});
export type NewTask = z.infer<typeof NewTask>;

export const Task = z.object({
  id: Id,
  key: z.string(),
  parent_key: z.string(),
  description: z.string().nullable().describe("Its first 300 characters."),
  status: Status,
  depends_on: z.array(z.string()),
  is_ready: z.boolean().describe("It can be claimed now."),
  is_stuck: z.boolean().describe("It waits, directly or not, for one of the plan's `obstacles`."),
  held_up_by: z
    .array(z.string())
    .optional()
    .describe("If it is stuck: the keys of up to three obstacles that it waits for."),
  is_archived: z.boolean(),
  worker: z.string().nullable().describe("Who holds it, or finished it."),
  lease_expires_at: Timestamp.nullable(),
  attempts: z.int(),
});
export type Task = z.infer<typeof Task>;

export const TaskCounts = z
  .object({
    total: z.int(),
    pending: z.int(),
    running: z.int(),
    completed: z.int(),
    failed: z.int(),
    blocked: z.int(),
  })
  .describe("Counts tasks at any depth that have no subtasks.");
export type TaskCounts = z.infer<typeof TaskCounts>;

export const Plan = z.object({
  id: Id,
  key: z.string(),
  summary: z.string().nullable(),
  status: Status.nullable(),
  is_archived: z.boolean(),
  created_at: Timestamp,
  counts: TaskCounts,
});
export type Plan = z.infer<typeof Plan>;

export const Obstacle = z.object({
  key: z.string(),
  cause: z
    .enum(["failed", "blocked", "locked", "archived", "unclosed"])
    .describe("`unclosed`: its subtasks are all completed, but it was set back by hand."),
  note: z
    .string()
    .nullable()
    .describe("For a failed or blocked task, the start of its summary or else its result."),
});
export type Obstacle = z.infer<typeof Obstacle>;

export const TaskGraph = z.object({
  plan: Plan,
  tasks: z.array(Task),
  obstacles: z
    .array(Obstacle)
    .describe("The unfinished tasks that no worker will be handed until someone changes them."),
  next_offset: z
    .int()
    .optional()
    .describe("Given if the tasks passed 16 MiB. Send it as `offset` for the rest."),
  longest_chain: z.array(z.string()).describe("The most unfinished tasks that must run one after another."),
});
export type TaskGraph = z.infer<typeof TaskGraph>;

export const TaskBrief = z.object({ key: z.string(), description: z.string().nullable(), status: Status });
export type TaskBrief = z.infer<typeof TaskBrief>;

export const TaskUpdate = z.object({
  task: z.object({
    key: z.string(),
    status: Status,
    parent_key: z.string().nullable(),
    summary: z.string().nullable(),
    updated_at: Timestamp,
  }),
  parent_auto_completed: z.boolean(),
});
export type TaskUpdate = z.infer<typeof TaskUpdate>;

export const Claim = z.object({ claim_id: Id, worker: z.string(), lease_expires_at: Timestamp });
export type Claim = z.infer<typeof Claim>;

export const ClaimedTask = Claim.extend({
  key: z.string(),
  description: z.string().nullable(),
  value: JsonValue,
  attempts: z.int().describe("Claims so far, this one included."),
  inputs: z
    .array(z.object({ key: z.string(), summary: z.string().nullable(), result: JsonValue }))
    .describe("What its first 20 dependencies produced."),
});
export type ClaimedTask = z.infer<typeof ClaimedTask>;
