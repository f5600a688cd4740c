import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, primaryKey, smallint, text, uuid } from "drizzle-orm/pg-core";
import type { Status } from "@/lib/contract/schemas/memory";
import { exactText, instant } from "./columns";
import { belongsToMemory } from "./memories";

/** True of the rows of `task_states` that the queue looks at. */
export const MAY_BE_STUCK = sql`status in ('failed', 'blocked', 'running') and subtasks = 0 and parent_key is not null`;

/**
 * One row for each memory that has a status. The memory is the record; this row holds its claim and the
 * counts that let a task be claimed and finished without reading the rest of its plan.
 */
export const taskStates = pgTable(
  "task_states",
  {
    bank_id: uuid().notNull(),
    key: exactText().notNull(),
    memory_id: uuid().notNull(),
    parent_key: exactText(),
    status: text().$type<Status>().notNull(),
    priority: smallint().notNull(),
    is_plan: boolean().notNull(),
    /** Dependencies that are not completed. */
    waiting_on: integer().notNull().default(0),
    subtasks: integer().notNull().default(0),
    completed_subtasks: integer().notNull().default(0),
    claim_id: uuid(),
    worker: text(),
    /** Null once the claim has been finished. */
    lease_expires_at: instant(),
    attempts: integer().notNull().default(0),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.key] }),
    belongsToMemory("task_states_memory", table.bank_id, table.memory_id),
    index("task_states_by_memory").on(table.bank_id, table.memory_id),
    index("task_states_by_parent").on(table.bank_id, table.parent_key, table.status),
    index("task_states_ready")
      .on(table.bank_id, table.parent_key, table.priority.desc().nullsFirst(), table.memory_id)
      .where(sql`status = 'pending' and waiting_on = 0 and subtasks = 0`),
    index("task_states_groups").on(table.bank_id, table.parent_key).where(sql`subtasks > 0`),
    index("task_states_halted").on(table.bank_id).where(MAY_BE_STUCK),
  ],
);

export type TaskState = typeof taskStates.$inferSelect;

/** `metadata.depends_on`, indexed both ways. By key, since a dependency may be imported or restored later. */
export const taskDependencies = pgTable(
  "task_dependencies",
  { bank_id: uuid().notNull(), task_id: uuid().notNull(), depends_on: exactText().notNull() },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.task_id, table.depends_on] }),
    belongsToMemory("task_dependencies_task", table.bank_id, table.task_id),
    index("task_dependencies_by_target").on(table.bank_id, table.depends_on),
  ],
);
