import { DateTime } from "luxon";
import { type Fields, type Item, withoutNulls } from "../items";
import { fieldProblem, quote } from "../problems";
import type { Reading } from "../reading";
import { readName, readTags } from "../values/scalars";
import { readTime } from "../values/times";
import { fieldName, requireObject, requireText, warnOfExtras, withExtras } from "./fields";
import { isMarkedDeleted } from "./forgetting";
import type { JsonFormat } from "./json-format";

const DEFAULT_PAGE = 20;
const USUAL_FIELDS = ["hash", "user_id", "agent_id", "actor_id", "role"];

export const mem0: JsonFormat = {
  name: "mem0",
  matches: (record) =>
    "memory" in record &&
    !("value" in record) &&
    ["id", "user_id", "userId"].some((field) => field in record),
  start(reading) {
    let count = 0;
    let saysItIsComplete = false;
    let hasNextPage = false;
    return {
      read(record, line) {
        count += 1;
        const fields = inSnakeCase(requireObject(record));
        return isMarkedDeleted(fields, reading) ? [] : [readMemory(fields, line, reading)];
      },
      readOther(member, value) {
        if (member === "next") [hasNextPage, saysItIsComplete] = [Boolean(value), !value];
        if (member === "relations") reading.warn("A relation of Mem0's graph store was not carried.");
      },
      finish() {
        if (hasNextPage)
          reading.warn("This is one page of a longer list. Fetch the next pages and import them too.", null);
        else if (count === DEFAULT_PAGE) {
          const doubt = saysItIsComplete
            ? "Check that it is all"
            : "There may be more: ask get_all for a higher limit";
          reading.warn(`The file has exactly ${DEFAULT_PAGE} records, Mem0's default page. ${doubt}.`, null);
        }
      },
    };
  },
};

/** The JavaScript client writes `userId` and `createdAt`. */
function inSnakeCase(record: Fields): Fields {
  const renamed = Object.entries(record).map(([name, value]) => {
    const usual = /^[a-z]+(Id|At|Date)$/.test(name) ? fieldName(name) : name;
    return [usual, record[usual] ?? value];
  });
  return Object.fromEntries(renamed);
}

function readMemory(record: Fields, line: number, reading: Reading): Item {
  const {
    id,
    memory: _memory,
    metadata,
    categories,
    created_at,
    updated_at,
    expiration_date,
    run_id,
    ...rest
  } = record;
  const created = created_at ? readTime(created_at, "created_at", reading) : undefined;
  const updated = updated_at ? readTime(updated_at, "updated_at", reading) : undefined;
  const user = readOwner(record, "user_id");
  const run = readOwner(record, "run_id");
  warnOfExtras(Object.keys(withoutNulls(rest)), reading, USUAL_FIELDS);
  const fields = withoutNulls({
    key: readName(id),
    value: requireText(record, "memory"),
    tags: readTags(categories, "categories"),
    memory_at: created ?? updated,
    created_at: created,
    updated_at: updated ?? created,
    expires_at: expiration_date ? readExpiry(expiration_date, reading) : undefined,
    run_id: run,
    metadata: withExtras(metadata, rest),
  });
  return { type: "memory", line, fields, user, session: user && run };
}

function readOwner(record: Fields, field: string): string | undefined {
  const name = readName(record[field] ?? "");
  if (typeof name !== "string") throw fieldProblem(field, `must be text, but is ${quote(name)}.`);
  return name || undefined;
}

/** Mem0 serves a memory through the whole of its last day. */
function readExpiry(value: unknown, reading: Reading): string {
  const start = readTime(value, "expiration_date", reading, "utc");
  return String(value).includes(":")
    ? start
    : DateTime.fromISO(start, { zone: "utc" }).plus({ days: 1 }).toJSDate().toISOString();
}
