import type { MemoryForm, TypedValue } from "@/components/data/memory-form";
import { fromLocalInput, toLocalInput, valueText } from "@/components/ui/format";
import { isPlainObject, type Json, type JsonObject, parseJson } from "@/lib/contract/json";
import type { Memory, MemoryFields } from "@/lib/contract/schemas/memory";
import { findJsonProblem } from "./json-problem";

export type NewMemoryDefaults = Partial<Pick<Memory, keyof MemoryForm>>;

export interface FormProps {
  form: MemoryForm;
  edit: (changes: Partial<MemoryForm>) => void;
  readOnly: boolean;
}

/** The form of a stored memory, or of a new one with the given defaults. */
export function formOf(memory: NewMemoryDefaults): MemoryForm {
  const { value = "" } = memory;
  return {
    key: memory.key ?? "",
    value: { format: typeof value === "string" ? "text" : "json", text: valueText(value) },
    summary: memory.summary ?? "",
    description: memory.description ?? "",
    tags: memory.tags ?? [],
    tier: memory.tier ?? "contextual",
    priority: String(memory.priority ?? 50),
    memory_type: memory.memory_type ?? "flat",
    status: memory.status ?? null,
    parent_key: memory.parent_key ?? "",
    metadata: valueText(memory.metadata ?? {}),
    memory_at: toLocalInput(memory.memory_at),
    expires_at: toLocalInput(memory.expires_at),
    is_locked: memory.is_locked ?? false,
    is_sensitive: memory.is_sensitive ?? false,
    retention_policy: memory.retention_policy ?? "auto",
    document_id: memory.document_id ?? "",
    run_id: memory.run_id ?? "",
    source_task_id: memory.source_task_id ?? "",
  };
}

export function changedFields(form: MemoryForm, stored: MemoryForm): (keyof MemoryForm)[] {
  const fields = Object.keys(form) as (keyof MemoryForm)[];
  return fields.filter((field) => JSON.stringify(form[field]) !== JSON.stringify(stored[field]));
}

/** `text` as JSON, or undefined while it is not valid. */
export function tryJson(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

function readJson(label: string, text: string): Json {
  const problem = findJsonProblem(text);
  if (!problem) return parseJson(text);
  throw new Error(
    `${label} cannot be saved as JSON. Line ${problem.line}, column ${problem.column}: ${problem.message}.`,
  );
}

function readMetadata(text: string): JsonObject {
  const metadata = readJson("Metadata", text.trim() || "{}");
  if (!isPlainObject(metadata))
    throw new Error('Metadata must be a JSON object, such as {"source": "chat"}.');
  return metadata;
}

function readPriority(text: string): number {
  const priority = Number(text);
  if (Number.isInteger(priority) && priority >= 1 && priority <= 100) return priority;
  throw new Error("Priority must be a whole number from 1 to 100.");
}

function readField(form: MemoryForm, field: keyof MemoryForm): unknown {
  switch (field) {
    case "value":
      return form.value.format === "text" ? form.value.text : readJson("Value", form.value.text);
    case "metadata":
      return readMetadata(form.metadata);
    case "priority":
      return readPriority(form.priority);
    case "memory_at":
      return fromLocalInput(form.memory_at) ?? new Date().toISOString();
    case "expires_at":
      return readExpiry(form.expires_at);
    case "parent_key":
    case "document_id":
    case "run_id":
    case "source_task_id":
      return form[field].trim() || null;
    default:
      return form[field] === "" ? null : form[field];
  }
}

/** A memory that says nothing would only be noise to agents. */
export function requireContents({ value, summary }: MemoryForm): void {
  const said = value.format === "json" ? tryJson(value.text) : value.text;
  if (typeof said === "string" && said.trim() === "" && summary.trim() === "")
    throw new Error("The value is empty. Write what agents should remember.");
}

function readExpiry(local: string): string | null {
  const expiry = fromLocalInput(local);
  // An expired memory is gone at once, and a slip in the year must not do that.
  if (expiry && Date.parse(expiry) <= Date.now())
    throw new Error("Expires must be in the future. To remove the memory now, archive or delete it.");
  return expiry;
}

/** Only what was edited, so that a save never undoes someone else's change to another field. Throws on bad input. */
export function fieldsToSave(form: MemoryForm, stored: MemoryForm): MemoryFields {
  const fields = changedFields(form, stored).filter((field) => field !== "key");
  return Object.fromEntries(fields.map((field) => [field, readField(form, field)]));
}

/** A correction keeps what the form shows: the time of the thing, and what an agent's new value would clear. */
export function keptThrough(edited: MemoryFields, memory: Memory): MemoryFields {
  const { memory_at, summary, is_archived, expires_at } = memory;
  if (edited.value === undefined) return { memory_at };
  const endsExpiry = edited.is_locked || edited.retention_policy === "permanent";
  return { memory_at, summary, is_archived, ...(!endsExpiry && { expires_at }) };
}

/** The same value in the other format: JSON that was typed as text stays as typed. */
export function convertValue({ format, text }: TypedValue): TypedValue {
  const json = tryJson(text);
  if (format === "json") return { format: "text", text: typeof json === "string" ? json : text };
  const isMeantAsJson = (json !== undefined && typeof json !== "string") || /^\s*([[{]|$)/.test(text);
  return { format: "json", text: isMeantAsJson ? text : JSON.stringify(text) };
}
