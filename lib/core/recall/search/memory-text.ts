import { isUuid } from "@/lib/contract/schemas/common";
import type { MemoryRow } from "@/lib/db/schema/memories";

type Readable = Pick<MemoryRow, "key" | "value" | "summary">;

/** A key that someone chose, unlike an id or a hash, says something about the memory. */
export function isChosenKey(key: string): boolean {
  return !isUuid(key);
}

/** A memory as a model reads it. A value that means little alone, such as `42` or `blue`, comes with its key. */
export function textOf({ key, value, summary }: Readable): string {
  const label = isChosenKey(key) ? `${key}: ` : "";
  if (typeof value !== "string") return `${label}${summary ? `${summary} ` : ""}${JSON.stringify(value)}`;
  if (value.trim() === "") return summary ?? "";
  return /^[A-Za-z]{1,20}$|^[\d.]{1,12}$/.test(value) ? label + value : value;
}
