import { type SQL, sql } from "drizzle-orm";
import type { TagFilter } from "@/lib/contract/task-tags";
import { hasTagStarting, memories } from "@/lib/db/schema/memories";

/** A tag filter as a condition on `memories`. */
export function tagCondition(filter: TagFilter): SQL {
  if ("and" in filter) return joined(filter.and, sql` and `, sql`true`);
  if ("or" in filter) return joined(filter.or, sql` or `, sql`false`);
  if ("not" in filter) return sql`(not ${tagCondition(filter.not)})`;
  const { tags } = memories;
  if ("prefix" in filter) return hasTagStarting(tags, filter.prefix);

  const wanted = sql`${sql.param(filter.tags)}::text[]`;
  switch (filter.match ?? "any_strict") {
    case "any":
      return sql`(${tags} = '{}' or ${tags} && ${wanted})`;
    case "all":
      return sql`(${tags} = '{}' or ${tags} @> ${wanted})`;
    case "any_strict":
      return sql`(${tags} && ${wanted})`;
    case "all_strict":
      return sql`(${tags} <> '{}' and ${tags} @> ${wanted})`;
    case "exact":
      return sql`(${tags} @> ${wanted} and ${tags} <@ ${wanted})`;
  }
}

function joined(filters: TagFilter[], operator: SQL, whenEmpty: SQL): SQL {
  return filters.length === 0 ? whenEmpty : sql`(${sql.join(filters.map(tagCondition), operator)})`;
}
