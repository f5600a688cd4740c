import { isPlainObject, type JsonObject } from "@/lib/contract/json";

/** A memory whose value is a JSON object, with the key and summary that stand before it. */
export interface LabelledRecord {
  label: string;
  fields: JsonObject;
}

/** Fields that say which thing a record is about. */
const IDENTIFYING =
  /(?:^|_)(?:id|name|key|service|user|customer|host|env|environment|path|file|title|date)$|[a-z]Id$/;

export function objectIn(text: string): LabelledRecord | undefined {
  const start = text.indexOf('{"');
  if (start < 0 || !text.endsWith("}")) return undefined;
  try {
    const fields = JSON.parse(text.slice(start));
    return isPlainObject(fields) ? { label: text.slice(0, start), fields: fields as JsonObject } : undefined;
  } catch {
    return undefined;
  }
}

/** Whether two records have the same fields and describe the same thing, and at most half of the values differ. */
export function revises(earlier: LabelledRecord, later: LabelledRecord): boolean {
  const names = Object.keys(earlier.fields);
  if (names.length !== Object.keys(later.fields).length || !names.every((name) => name in later.fields))
    return false;
  const changed = names.filter(
    (name) => JSON.stringify(earlier.fields[name]) !== JSON.stringify(later.fields[name]),
  );
  const identifying = names.filter((name) => IDENTIFYING.test(name));
  if (changed.some((name) => identifying.includes(name))) return false;
  return (
    (identifying.length > 0 || earlier.label === later.label) &&
    changed.length > 0 &&
    changed.length <= names.length / 2
  );
}
