import type { Json } from "@/lib/contract/json";
import type { Message, Thread } from "@/lib/contract/schemas/store";
import { namespaceText } from "@/lib/core/features/banks/namespaces";
import type { MessageRow, ThreadRow } from "@/lib/db/schema/store";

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
