import type { PlaybookEntry, PlaybookRecord, PlaybookRow } from "@/lib/contract/schemas/entry";
import type { Memory } from "@/lib/contract/schemas/memory";
import { Provenance } from "@/lib/contract/schemas/store";
import type { MemoryRow } from "@/lib/db/schema/memories";

type TimeField = "memory_at" | "written_at" | "created_at" | "updated_at" | "last_accessed_at" | "expires_at";

export function timesOf(row: Pick<MemoryRow, TimeField>): Pick<Memory, TimeField> {
  return {
    memory_at: row.memory_at.toISOString(),
    written_at: row.written_at.toISOString(),
    created_at: row.created_at.toISOString(),
    updated_at: row.updated_at.toISOString(),
    last_accessed_at: row.last_accessed_at?.toISOString() ?? null,
    expires_at: row.expires_at?.toISOString() ?? null,
  };
}

export function toMemory(row: MemoryRow): Memory {
  const { search_text: _searchText, ...fields } = row as MemoryRow & { search_text?: string };
  return { ...fields, ...timesOf(row) };
}

export function toRecord(memory: Memory): PlaybookRecord {
  const { key, value, tags, description, summary, parent_key, tier, priority, memory_type } = memory;
  const { status, metadata, memory_at, updated_at, is_archived, version } = memory;
  return {
    key,
    value,
    tags,
    description,
    summary,
    parent_key,
    tier,
    priority,
    memory_type,
    status,
    metadata,
    memory_at,
    updated_at,
    is_archived,
    version,
  };
}

export function toPlaybookRow(memory: Memory): PlaybookRow {
  const { id, bank_id, access_count, last_accessed_at, source_task_id, retention_policy } = memory;
  return {
    id,
    playbook_id: bank_id,
    ...toRecord(memory),
    access_count,
    last_accessed_at,
    source_task_id,
    retention_policy,
  };
}

export function toEntry(memory: Memory): PlaybookEntry {
  return { ...toPlaybookRow(memory), memory_id: memory.id, history_id: null };
}

export function provenanceOf(memory: MemoryRow): Provenance | null {
  return Provenance.safeParse(memory.metadata.provenance).data ?? null;
}
