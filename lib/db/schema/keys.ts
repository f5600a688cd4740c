import { boolean, index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Permission } from "@/lib/contract/permissions";
import type { ToolPolicy } from "@/lib/contract/schemas/api-key";
import { accounts } from "./accounts";
import { instant, jsonValue } from "./columns";

export const apiKeys = pgTable(
  "api_keys",
  {
    id: uuid().primaryKey(),
    account_id: uuid()
      .notNull()
      .references(() => accounts.id, { onDelete: "cascade" }),
    name: text().notNull(),
    hash: text().notNull().unique(),
    start: text().notNull(),
    permissions: text().array().$type<Permission[]>().notNull(),
    /** Null allows every bank. Ids of deleted banks stay, so that a delete never widens a key. */
    banks: uuid().array(),
    user: text(),
    tool_policy: jsonValue().$type<ToolPolicy>().notNull(),
    protect_history: boolean().notNull(),
    expires_at: instant(),
    last_used_at: instant(),
    revoked_at: instant(),
    created_at: instant().notNull(),
  },
  (table) => [index("api_keys_by_account").on(table.account_id, table.id)],
);

export type ApiKeyRow = typeof apiKeys.$inferSelect;

export const idempotentReplies = pgTable(
  "idempotent_replies",
  {
    account_id: uuid()
      .notNull()
      .references(() => accounts.id, { onDelete: "cascade" }),
    slot: text().notNull(),
    sealed: text(),
    /** The ids of what the reply may quote, so that it can go when they do. */
    subjects: text().array().notNull().default([]),
    created_at: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.account_id, table.slot] }),
    index("idempotent_replies_by_age").on(table.created_at),
    index("idempotent_replies_by_subject").using("gin", table.subjects).with({ gin_pending_list_limit: 256 }),
  ],
);
