import { CairnError } from "@/lib/contract/errors";
import type { JsonObject } from "@/lib/contract/json";
import type { NewTask, TaskBrief } from "@/lib/contract/schemas/task";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { checkFields } from "@/lib/core/memory/rows/check-fields";
import { isExpired } from "@/lib/core/memory/rows/live";
import { probeMemories } from "@/lib/core/memory/rows/lookup";
import { probe } from "@/lib/core/memory/rows/probe";
import type { Write } from "@/lib/core/memory/write/write";
import { quoted } from "./lookup";

export type TaskWrite = Write & {
  key: string;
  parent_key: string;
  description: string;
  metadata: JsonObject;
};

/** How every plan and task begins, whatever its key held before. */
export const FRESH = {
  memory_type: "hierarchical",
  tier: "working",
  status: "pending",
  is_archived: false,
} as const;

/** Checks new tasks against each other and the plan's `existing` keys, and gives the writes that store them. */
export function taskWrites(
  ctx: BankContext,
  planKey: string,
  tasks: NewTask[],
  existing: ReadonlySet<string> = new Set(),
): TaskWrite[] {
  const { limits } = ctx.cairn.settings;
  const total = existing.size + tasks.length;
  if (total > limits.tasksPerGraph) {
    throw new CairnError(
      "too_large",
      `tasks would make ${total} in this plan, and the limit is ${limits.tasksPerGraph}. Split it into several plans.`,
    );
  }

  const keys = new Set(existing);
  const repeated = new Set<string>();
  for (const { key } of tasks) {
    if (keys.has(`${planKey}/${key}`)) repeated.add(key);
    keys.add(`${planKey}/${key}`);
  }
  if (repeated.size > 0)
    throw refusal(
      `tasks has a duplicate key: ${quoted(repeated)}. Give each task of the plan its own.`,
      repeated,
    );

  const unknown = new Set<string>();
  const referrers = new Set<string>();
  // A reference is stored with its plan's key, so a small request could stand for a huge plan.
  const references = tasks.reduce((count, task) => count + (task.depends_on?.length ?? 0), 0);
  if (references * Buffer.byteLength(planKey) > limits.requestBytes) {
    throw new CairnError(
      "too_large",
      `tasks have ${references} dependencies, which is too many with this plan_key. Shorten it, or split the plan.`,
    );
  }
  const resolve = (reference: string, task: NewTask): string => {
    const found = [`${planKey}/${reference}`, reference].find((key) => keys.has(key));
    if (found) return found;
    unknown.add(reference);
    referrers.add(task.key);
    return reference;
  };

  const writes = tasks.map((task) => ({
    ...FRESH,
    key: `${planKey}/${task.key}`,
    parent_key: task.parent === undefined ? planKey : resolve(task.parent, task),
    description: task.description,
    summary: null,
    value: task.value === undefined ? { description: task.description } : task.value,
    tags: task.tags ?? [],
    priority: task.priority ?? 50,
    metadata: { depends_on: [...new Set(task.depends_on?.map((reference) => resolve(reference, task)))] },
  }));
  if (unknown.size > 0) {
    throw refusal(
      `Unknown task ${quoted(unknown)} in the depends_on or parent of ${quoted(referrers)}. Name only tasks of this plan.`,
      unknown,
    );
  }
  for (const [index, write] of writes.entries()) checkTask(ctx, write, index);
  return writes;
}

/** Refuses tasks whose keys hold something else, which writing them would overwrite. `own` are the plan's tasks. */
export async function refuseTakenKeys(
  ctx: BankContext,
  writes: TaskWrite[],
  own: ReadonlySet<string>,
): Promise<void> {
  const keys = writes.map(({ key }) => key).filter((key) => !own.has(key));
  if (keys.length === 0) return;
  const taken = (await probeMemories(ctx, probe(ctx, "key", keys)))
    .filter((memory) => !memory.is_archived && !isExpired(memory, ctx.now))
    .map(({ key }) => key);
  if (taken.length === 0) return;
  throw new CairnError(
    "conflict",
    `A memory that is no task of this plan already has the key ${quoted(taken)}. Give the task another key.`,
    { keys: taken.slice(0, 100) },
  );
}

function checkTask(ctx: BankContext, write: TaskWrite, index: number): void {
  try {
    checkFields(write, ctx.cairn.settings.limits);
  } catch (error) {
    if (!(error instanceof CairnError)) throw error;
    throw new CairnError(error.code, `tasks[${index}], stored as ${quoted([write.key])}: ${error.message}`);
  }
}

function refusal(message: string, keys: Set<string>): CairnError {
  return new CairnError("invalid_input", message, { keys: [...keys].slice(0, 100) });
}

export function toCreated(writes: TaskWrite[]): {
  tasks_created: number;
  tasks: (TaskBrief & { metadata: JsonObject })[];
} {
  return {
    tasks_created: writes.length,
    tasks: writes.map(({ key, description, metadata }) => ({
      key,
      description,
      status: FRESH.status,
      metadata,
    })),
  };
}
