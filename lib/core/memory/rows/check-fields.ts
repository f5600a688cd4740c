import { CairnError } from "@/lib/contract/errors";
import { type Json, plainText } from "@/lib/contract/json";
import { resolveRecordings } from "@/lib/contract/recording";
import { MAX_TAGS } from "@/lib/contract/schemas/memory";
import type { Settings } from "@/lib/core/kernel/settings/settings";
import { depthOf } from "@/lib/core/kernel/text/canonical-json";
import type { Fields } from "./change";

type Limits = Settings["limits"];

function checkKey(field: string, key: string | null | undefined, { keyChars }: Limits): void {
  if (!key || key.length <= keyChars) return;
  if (key.length > 2 * keyChars || [...key].length > keyChars) {
    throw new CairnError("invalid_input", `${field} is longer than ${keyChars} characters. Shorten it.`);
  }
}

function checkSize(field: string, value: Json | undefined, { valueBytes, nesting }: Limits): void {
  if (value === undefined || value === null) return;
  if (depthOf(value) > nesting) {
    throw new CairnError("invalid_input", `${field} is nested more than ${nesting} levels deep. Flatten it.`);
  }
  const bytes = Buffer.byteLength(plainText(value));
  if (bytes > valueBytes) {
    throw new CairnError(
      "too_large",
      `${field} is ${bytes} bytes, and the limit is ${valueBytes}. Split it into several memories.`,
    );
  }
}

/** The rules that depend on settings or look inside a field, and so are not in the input's schema. */
export function checkFields(fields: Fields & { key?: string }, limits: Limits): void {
  checkKey("key", fields.key, limits);
  checkKey("parent_key", fields.parent_key, limits);
  for (const field of ["value", "summary", "description", "metadata"] as const)
    checkSize(field, fields[field], limits);
  if (fields.tags && new Set(fields.tags).size > MAX_TAGS) {
    throw new CairnError("invalid_input", `tags would hold more than ${MAX_TAGS} tags. Remove some.`);
  }
  resolveRecordings(fields.metadata?.recording);
}

export function checkSearch(search: string | undefined, { queryBytes }: Limits): void {
  if (search !== undefined && Buffer.byteLength(search) > queryBytes) {
    throw new CairnError("too_large", `search is longer than ${queryBytes} bytes. Shorten it.`);
  }
}
