import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import {
  type AnyPgColumn,
  boolean,
  type ForeignKeyBuilder,
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  smallint,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import pg from "pg";
import type { Json, JsonObject } from "@/lib/contract/json";
import type { Author } from "@/lib/contract/schemas/common";
import type { MemoryKind, MemoryType, RetentionPolicy, Status, Tier } from "@/lib/contract/schemas/memory";
import { bankId } from "./banks";
import { exactText, instant, jsonValue } from "./columns";

/** What a memory and each of its old versions both hold. */
const versionColumns = () => ({
  version: integer().notNull(),
  value: jsonValue().$type<Json>().notNull(),
  summary: text(),
  description: text(),
  tags: text().array().notNull(),
  memory_type: text().$type<MemoryType>().notNull(),
  parent_key: exactText(),
  status: text().$type<Status>(),
  metadata: jsonValue().$type<JsonObject>().notNull(),
  memory_at: instant().notNull(),
  tier: text().$type<Tier>().notNull(),
  priority: smallint().notNull(),
  author: jsonValue().$type<Author>().notNull(),
  written_at: instant().notNull(),
  /** Case-folded in TypeScript, because Postgres's folding depends on the database's locale. */
  search_text: text().notNull(),
});

/** Whether one of the tags starts with a prefix. Unlike a subquery, an index can be built on it. */
export function hasTagStarting(tags: SQLWrapper, prefix: string): SQL {
  const query = pg.escapeLiteral(`'${prefix.replace(/['\\]/g, "$&$&")}':*`);
  return sql`(array_to_tsvector(array_remove(${tags}, '')) @@ ${sql.raw(query)}::tsquery)`;
}

export const memories = pgTable(
  "memories",
  {
    bank_id: bankId(),
    id: uuid().notNull(),
    key: exactText().notNull(),
    ...versionColumns(),
    kind: text().$type<MemoryKind>().notNull(),
    is_archived: boolean().notNull(),
    is_locked: boolean().notNull(),
    is_sensitive: boolean().notNull(),
    is_withheld: boolean().notNull(),
    retention_policy: text().$type<RetentionPolicy>().notNull(),
    document_id: exactText(),
    document_position: integer(),
    run_id: text(),
    source_task_id: text(),
    access_count: integer().notNull(),
    last_accessed_at: instant(),
    expires_at: instant(),
    created_at: instant().notNull(),
    updated_at: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.id] }),
    unique("memories_key").on(table.bank_id, table.key),
    index("memories_by_time").on(table.bank_id, table.memory_at, table.id),
    index("memories_by_update").on(table.bank_id, table.updated_at, table.id),
    index("memories_by_priority").on(table.bank_id, table.priority, table.id),
    index("memories_by_parent").on(table.bank_id, table.parent_key).where(sql`parent_key is not null`),
    index("memories_by_document")
      .on(table.bank_id, table.document_id, table.document_position)
      .where(sql`document_id is not null`),
    index("memories_by_kind").on(table.bank_id, table.kind).where(sql`kind <> 'memory'`),
    index("notes_by_key").on(table.key).where(sql`kind = 'note'`),
    index("memories_by_expiry").on(table.bank_id, table.expires_at).where(sql`expires_at is not null`),
    // These three find the few memories that pass a selective filter. The second has a project's that are on every branch.
    index("memories_by_tag").using("gin", table.bank_id, table.tags).with({ gin_pending_list_limit: 128 }),
    index("memories_unscoped")
      .on(table.bank_id)
      .where(sql`not (${hasTagStarting(sql`tags`, "scope:")} or ${hasTagStarting(sql`tags`, "branch:")})`),
    index("memories_by_tier").on(table.bank_id, table.tier).where(sql`tier <> 'contextual'`),
    // Each search scans the whole pending list, so it is kept short.
    index("memories_search")
      .using("gin", table.bank_id, table.search_text.op("gin_trgm_ops"))
      .with({ gin_pending_list_limit: 512 }),
  ],
);

export type MemoryRow = Omit<typeof memories.$inferSelect, "search_text">;

/** Ties a row to a memory, so that a permanent delete takes the row too. */
export function belongsToMemory(name: string, bank: AnyPgColumn, memory: AnyPgColumn): ForeignKeyBuilder {
  return foreignKey({
    name,
    columns: [bank, memory],
    foreignColumns: [memories.bank_id, memories.id],
  }).onDelete("cascade");
}

export const memoryVersions = pgTable(
  "memory_versions",
  {
    bank_id: uuid().notNull(),
    memory_id: uuid().notNull(),
    id: uuid().notNull(),
    ...versionColumns(),
    replaced_at: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.memory_id, table.version] }),
    belongsToMemory("memory_versions_memory", table.bank_id, table.memory_id),
    index("memory_versions_by_time").on(table.bank_id, table.memory_at, table.id),
  ],
);

export type VersionRow = Omit<typeof memoryVersions.$inferSelect, "search_text">;

export const links = pgTable(
  "links",
  {
    bank_id: uuid().notNull(),
    from_id: uuid().notNull(),
    type: exactText().notNull(),
    to_id: uuid().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.from_id, table.type, table.to_id] }),
    belongsToMemory("links_from", table.bank_id, table.from_id),
    belongsToMemory("links_to", table.bank_id, table.to_id),
    index("links_by_target").on(table.bank_id, table.to_id, table.type),
  ],
);
