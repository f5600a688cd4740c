import type { Json } from "@/lib/contract/json";
import {
  formatNamespace,
  type Message,
  namespaceOfBank,
  Provenance,
  type StoreFact,
  type Thread,
} from "@/lib/contract/schemas/store";
import type { MemoryRow } from "@/lib/db/schema/memories";
import type { MessageRow, ThreadRow } from "@/lib/db/schema/store";

export function namespaceText(bankName: string): string | null {
  const namespace = namespaceOfBank(bankName);
  return namespace ? formatNamespace(namespace) : null;
}

export function provenanceOf(memory: MemoryRow): Provenance | null {
  return Provenance.safeParse(memory.metadata.provenance).data ?? null;
}

export function toStoreFact(memory: MemoryRow, bankName: string): StoreFact {
  const { bank_id, id, key, value, version, expires_at, created_at, updated_at } = memory;
  return {
    bank_id,
    namespace: namespaceText(bankName),
    id,
    key,
    value,
    version,
    ttl_ms: expires_at && expires_at.getTime() - updated_at.getTime(),
    expires_at: expires_at?.toISOString() ?? null,
    provenance: provenanceOf(memory),
    created_at: created_at.toISOString(),
    updated_at: updated_at.toISOString(),
  };
}

export function toThread(
  { size: _size, created_at, updated_at, ...thread }: ThreadRow,
  bankName: string,
): Thread {
  return {
    ...thread,
    namespace: namespaceText(bankName),
    created_at: created_at.toISOString(),
    updated_at: updated_at.toISOString(),
  };
}

export function toMessage({
  id,
  thread_id,
  position,
  role,
  content_json,
  provenance,
  metadata,
  created_at,
}: MessageRow): Message {
  const content = JSON.parse(content_json) as Json;
  return {
    id,
    thread_id,
    position,
    role,
    content,
    provenance,
    metadata,
    created_at: created_at.toISOString(),
  };
}
