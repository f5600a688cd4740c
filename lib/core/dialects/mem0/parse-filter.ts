import { DateTime } from "luxon";
import { CairnError } from "@/lib/contract/errors";
import { isPlainObject, type Json } from "@/lib/contract/json";
import { isUuid } from "@/lib/contract/schemas/common";

const MAX_CONDITIONS = 100;
const MAX_LISTED = 1_000;

/** `any` is Mem0's `*`. Its `eq` is `in` with one value, and its `ne` and `nin` are `not` around that. */
export type Test =
  | { op: "any" }
  | { op: "in"; values: Json[] }
  | { op: "contains" | "icontains"; value: string }
  | { op: "gt" | "gte" | "lt" | "lte"; value: string | number };

export type Condition = Test & { field: Field; metadataKey?: string };
export type Filter = { and: Filter[] } | { or: Filter[] } | { not: Filter } | Condition;

const EQUALITY = ["eq", "ne", "in", "nin"];
const ORDER = ["gt", "gte", "lt", "lte"];
const PARTS = ["contains", "icontains"];
const OPERATORS = {
  user_id: EQUALITY,
  agent_id: EQUALITY,
  app_id: EQUALITY,
  run_id: EQUALITY,
  created_at: ["eq", "ne", ...ORDER],
  updated_at: ["eq", "ne", ...ORDER],
  timestamp: ["eq", "ne", ...ORDER],
  categories: [...EQUALITY, ...PARTS],
  keywords: PARTS,
  memory_ids: EQUALITY,
  metadata: [...EQUALITY, ...ORDER, ...PARTS],
};
export type Field = keyof typeof OPERATORS;

const TIMES: Field[] = ["created_at", "updated_at", "timestamp"];

function refuse(path: string, problem: string): CairnError {
  return new CairnError("invalid_input", `${path.slice(0, 200)} ${problem}.`, { fields: ["filters"] });
}

function readTime(sent: Json, path: string): string {
  const time =
    typeof sent === "number"
      ? DateTime.fromSeconds(sent, { zone: "utc" })
      : DateTime.fromISO(/^\d{4}-/.exec(String(sent))?.input.replace(" ", "T") ?? "", { zone: "utc" });
  if (time.isValid && time.year >= 1 && time.year <= 9999) return time.toJSDate().toISOString();
  throw refuse(path, "must be a time such as 2026-03-01T09:30:00Z");
}

function readValue(field: Field, sent: Json, path: string): Json {
  if (field === "metadata") return sent;
  if (TIMES.includes(field)) return readTime(sent, path);
  if (typeof sent !== "number" && (typeof sent !== "string" || sent === ""))
    throw refuse(path, "must be text");
  if (field === "memory_ids" && !isUuid(String(sent))) throw refuse(path, "must hold the ids of memories");
  return String(sent);
}

function readOperator(subject: Omit<Condition, "op">, op: string, sent: Json, path: string): Filter {
  const { field } = subject;
  if (!OPERATORS[field].includes(op))
    throw refuse(path, `is not supported. The operators for ${field} are ${OPERATORS[field].join(", ")}`);
  if (op === "ne" || op === "nin")
    return { not: readOperator(subject, op === "ne" ? "eq" : "in", sent, path) };
  if (op === "in") {
    if (!Array.isArray(sent) || sent.length > MAX_LISTED)
      throw refuse(path, `must be a list of at most ${MAX_LISTED} values`);
    return { ...subject, op, values: sent.map((one) => readValue(field, one, path)) };
  }
  const value = readValue(field, sent, path);
  if (op === "eq") return { ...subject, op: "in", values: [value] };
  if (typeof value !== "string" && !(typeof value === "number" && ORDER.includes(op)))
    throw refuse(path, ORDER.includes(op) ? "must be text or a number" : "must be text");
  return { ...subject, op, value } as Condition;
}

function entriesOf(sent: Json, path: string): [string, Json][] {
  const entries = isPlainObject(sent) ? (Object.entries(sent) as [string, Json][]) : [];
  if (entries.length === 0) throw refuse(path, "must be an object with at least one condition");
  return entries;
}

function readCondition(subject: Omit<Condition, "op">, sent: Json, path: string): Filter {
  if (isPlainObject(sent))
    return {
      and: entriesOf(sent, path).map(([op, value]) => readOperator(subject, op, value, `${path}.${op}`)),
    };
  if (subject.field === "keywords") return readOperator(subject, "icontains", sent, path);
  if (sent === "*") return { ...subject, op: "any" };
  return readOperator(subject, Array.isArray(sent) && subject.field !== "metadata" ? "in" : "eq", sent, path);
}

function readEntry(name: string, sent: Json, path: string): Filter {
  if (name === "AND" || name === "OR" || name === "NOT") {
    const list = Array.isArray(sent) ? sent : [sent];
    if (list.length === 0) throw refuse(path, "must hold at least one condition");
    const parts = list.map((part, index) => readGroup(part, `${path}[${index}]`));
    return name === "AND" ? { and: parts } : name === "OR" ? { or: parts } : { not: { or: parts } };
  }
  if (name === "metadata") {
    return {
      and: entriesOf(sent, path).map(([metadataKey, value]) =>
        readCondition({ field: name, metadataKey }, value, `${path}.${metadataKey}`),
      ),
    };
  }
  if (Object.hasOwn(OPERATORS, name)) return readCondition({ field: name as Field }, sent, path);
  throw refuse(path, `is not supported. Filter by ${Object.keys(OPERATORS).join(", ")}, AND, OR or NOT`);
}

function readGroup(sent: Json, path: string): Filter {
  return { and: entriesOf(sent, path).map(([name, value]) => readEntry(name, value, `${path}.${name}`)) };
}

function sizeOf(filter: Filter): number {
  if ("field" in filter) return 1;
  const parts = "and" in filter ? filter.and : "or" in filter ? filter.or : [filter.not];
  return parts.reduce((size, part) => size + sizeOf(part), 0);
}

/** Reads Mem0's filter language. Whatever it does not know is refused, since ignoring it would widen the result. */
export function parseFilter(sent: Json): Filter {
  const filter = readGroup(sent, "filters");
  if (sizeOf(filter) > MAX_CONDITIONS)
    throw refuse("filters", `must hold at most ${MAX_CONDITIONS} conditions`);
  return filter;
}
