import { isPlainObject, type Json, type JsonObject } from "@/lib/contract/json";
import type { MemoryRow } from "@/lib/db/schema/memories";
import type { Fields } from "../rows/change";

function wordingIn(value: Json | undefined): unknown {
  return isPlainObject(value) ? value.description : undefined;
}

/**
 * A task that was given no input holds its description in its value too, and a worker is handed both. A write that
 * rewords one of the two rewords the other.
 */
export function sameWording(current: MemoryRow, sent: Fields): Fields {
  const old = current.description;
  if (current.status === null || old === null || wordingIn(current.value) !== old) return {};
  const value = sent.value === undefined ? current.value : sent.value;
  const inValue = wordingIn(value);
  const { description } = sent;

  if (description === undefined) return typeof inValue === "string" ? { description: inValue } : {};
  if (description === null || description === old || inValue !== old) return {};
  // Rewording is not restating, so the memory keeps its time.
  const memory_at =
    sent.memory_at ?? (sent.value === undefined ? current.memory_at.toISOString() : undefined);
  return { value: { ...(value as JsonObject), description }, memory_at };
}
