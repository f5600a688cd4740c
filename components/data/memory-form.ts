import type { Memory } from "@/lib/contract/schemas/memory";

export interface TypedValue {
  format: "text" | "json";
  text: string;
}

/** A memory as its inputs hold it. */
export interface MemoryForm
  extends Pick<
    Memory,
    "key" | "tags" | "tier" | "memory_type" | "status" | "retention_policy" | "is_locked" | "is_sensitive"
  > {
  value: TypedValue;
  summary: string;
  description: string;
  priority: string;
  parent_key: string;
  metadata: string;
  memory_at: string;
  expires_at: string;
  document_id: string;
  run_id: string;
  source_task_id: string;
}
