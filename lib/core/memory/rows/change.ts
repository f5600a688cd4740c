import { v7 as uuidv7 } from "uuid";
import { CONTENT_FIELDS } from "@/lib/contract/content-fields";
import { CairnError } from "@/lib/contract/errors";
import type { MemoryFields } from "@/lib/contract/schemas/memory";
import { authorOf } from "@/lib/core/kernel/access/actor";
import type { BankContext, Change } from "@/lib/core/kernel/context/context";
import { canonicalJson } from "@/lib/core/kernel/text/canonical-json";
import type { MemoryRow } from "@/lib/db/schema/memories";

export type { Change };

/** A write's fields, with those that only the library sets. */
export type Fields = MemoryFields &
  Partial<Pick<MemoryRow, "kind" | "is_withheld" | "document_position">> & {
    /** What an import knows of a new memory's past. It has no effect on one that exists. */
    origin?: Partial<MemoryRow>;
  };

const SETTING_FIELDS = [
  "tier",
  "priority",
  "kind",
  "is_archived",
  "is_locked",
  "is_sensitive",
  "is_withheld",
  "retention_policy",
  "document_id",
  "document_position",
  "run_id",
  "source_task_id",
  "access_count",
  "last_accessed_at",
  "expires_at",
] as const satisfies (keyof MemoryRow)[];

const WRITABLE = new Set<string>([...CONTENT_FIELDS, ...SETTING_FIELDS]);

export function changedFields(before: MemoryRow, after: MemoryRow): (keyof MemoryRow)[] {
  const differs = (field: keyof MemoryRow): boolean =>
    before[field] !== after[field] && JSON.stringify(before[field]) !== JSON.stringify(after[field]);
  return [...CONTENT_FIELDS, ...SETTING_FIELDS].filter(differs);
}

export function hasNewContents({ before, after }: Change): boolean {
  return before?.version !== after?.version;
}

function expiryOf({ ttl_ms, expires_at }: Fields, now: Date): Date | null | undefined {
  if (typeof ttl_ms === "number") {
    if (expires_at) throw new CairnError("invalid_input", "Send ttl_ms or expires_at, not both.");
    return new Date(now.getTime() + ttl_ms);
  }
  if (expires_at) return new Date(expires_at);
  return ttl_ms === null || expires_at === null ? null : undefined;
}

/** The fields that were sent, as they are stored. */
function storedForm(fields: Fields, now: Date): Partial<MemoryRow> {
  const { value, metadata, tags, priority, memory_at, last_accessed_at } = fields;
  const stored = {
    ...fields,
    value: value === undefined ? undefined : canonicalJson(value),
    metadata: metadata && canonicalJson(metadata),
    tags: tags && [...new Set(tags)],
    priority: priority === undefined ? undefined : Math.min(100, Math.max(1, priority)),
    memory_at: memory_at ? new Date(memory_at) : value === undefined ? undefined : now,
    last_accessed_at: last_accessed_at && new Date(last_accessed_at),
    expires_at: expiryOf(fields, now),
  };
  return Object.fromEntries(
    Object.entries(stored).filter(([field, sent]) => sent !== undefined && WRITABLE.has(field)),
  );
}

export function newMemory(ctx: BankContext, fields: Fields & { id?: string; key?: string }): MemoryRow {
  const id = fields.id ?? fields.origin?.id ?? uuidv7();
  return {
    bank_id: ctx.bank.id,
    id,
    key: fields.key ?? id,
    version: 1,
    value: null,
    summary: null,
    description: null,
    tags: [],
    memory_type: "flat",
    parent_key: null,
    status: null,
    metadata: {},
    memory_at: ctx.now,
    tier: "contextual",
    priority: 50,
    author: authorOf(ctx.actor),
    written_at: ctx.now,
    kind: "memory",
    is_archived: false,
    is_locked: false,
    is_sensitive: false,
    is_withheld: false,
    retention_policy: "auto",
    document_id: null,
    document_position: null,
    run_id: ctx.runId,
    source_task_id: null,
    access_count: 0,
    last_accessed_at: null,
    expires_at: null,
    created_at: ctx.now,
    updated_at: ctx.now,
    ...storedForm(fields, ctx.now),
    ...fields.origin,
  };
}

/** The memory with the fields applied, or the same object if they change nothing. */
export function revisedMemory(ctx: BankContext, current: MemoryRow, fields: Fields): MemoryRow {
  const next: MemoryRow = { ...current, ...storedForm(fields, ctx.now) };
  if (next.document_id !== current.document_id) next.document_position = fields.document_position ?? null;

  const changed = changedFields(current, next);
  // A value without a time restates the memory as of now, which is a version even within one millisecond.
  const restated = fields.value !== undefined && fields.memory_at === undefined;
  if (restated || CONTENT_FIELDS.some((field) => changed.includes(field))) {
    return {
      ...next,
      version: current.version + 1,
      author: authorOf(ctx.actor),
      written_at: ctx.now,
      updated_at: ctx.now,
    };
  }
  return changed.length > 0 ? { ...next, updated_at: ctx.now } : current;
}
