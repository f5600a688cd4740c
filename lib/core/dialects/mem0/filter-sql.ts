import { and, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { containsInAnyCase } from "@/lib/core/memory/rows/search-text";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import type { Condition, Filter, Test } from "./parse-filter";
import type { Place } from "./places";
import { labelColumn, TEXT_COLUMN } from "./present";

const SIGNS = { gt: ">", gte: ">=", lt: "<", lte: "<=" };

function passes(column: SQLWrapper, test: Test): SQL {
  switch (test.op) {
    case "any":
      return sql`${column} is not null`;
    case "in":
      return anyOf(column, test.values.map(String));
    case "contains":
      return sql`strpos(${column}, ${test.value}) > 0`;
    case "icontains":
      return containsInAnyCase(column, test.value);
    default:
      return sql`${column} ${sql.raw(SIGNS[test.op])} ${test.value}`;
  }
}

function metadataPasses(key: string, test: Test): SQL {
  const value = sql`(${memories.metadata} -> ${key}::text)`;
  if (test.op === "any") return sql`${value} <> 'null'::jsonb`;
  if (test.op === "in")
    return sql`${value} in (select jsonb_array_elements(${JSON.stringify(test.values)}::jsonb))`;
  if (test.op === "contains" || test.op === "icontains") return passes(sql`(${value} #>> '{}')`, test);
  const bound = sql`${JSON.stringify(test.value)}::jsonb`;
  return sql`jsonb_typeof(${value}) = jsonb_typeof(${bound}) and ${value} ${sql.raw(SIGNS[test.op])} ${bound}`;
}

function isIn(places: Place[], wanted: (place: Place) => boolean): SQL {
  const ids = places.filter(wanted).map(({ id }) => id);
  return ids.length === places.length ? sql`true` : anyOf(memories.bank_id, ids);
}

function conditionSql(condition: Condition, places: Place[]): SQL {
  const isWanted = (name: string | null): boolean =>
    name !== null && (condition.op !== "in" || condition.values.includes(name));
  switch (condition.field) {
    case "user_id":
      return isIn(places, ({ user }) => isWanted(user));
    case "run_id":
      return sql`${isIn(places, ({ session_name }) => isWanted(session_name))}
        or (${isIn(places, ({ user }) => user === null)} and ${passes(memories.run_id, condition)})`;
    case "agent_id":
      return passes(labelColumn("agent"), condition);
    case "app_id":
      return passes(labelColumn("app"), condition);
    case "created_at":
    case "updated_at":
      return passes(memories[condition.field], condition);
    case "timestamp":
      return passes(memories.memory_at, condition);
    case "categories":
      return sql`exists (select from unnest(${memories.tags}) tag
        where tag !~ '^(agent|app):' and ${passes(sql`tag`, condition)})`;
    case "keywords":
      return passes(TEXT_COLUMN, condition);
    case "memory_ids":
      return sql`${passes(memories.id, condition)} or ${passes(memories.key, condition)}`;
    case "metadata":
      return metadataPasses(condition.metadataKey ?? "", condition);
  }
}

/** The filter as a condition on those rows of `memories` that are in these places. */
export function filterSql(filter: Filter, places: Place[]): SQL {
  if ("and" in filter) return and(...filter.and.map((part) => filterSql(part, places))) as SQL;
  if ("or" in filter) return or(...filter.or.map((part) => filterSql(part, places))) as SQL;
  // A memory that lacks the field passes `ne`, as it does in Mem0.
  if ("not" in filter) return sql`(${filterSql(filter.not, places)} is not true)`;
  return sql`(${conditionSql(filter, places)})`;
}
