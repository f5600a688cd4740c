import {
  createParser,
  type inferParserType,
  parseAsArrayOf,
  parseAsBoolean,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs";
import { KIND_LABELS, STATUS_LABELS, TIERS, TYPE_LABELS, valuesOf } from "@/components/memory/labels";
import { fromLocalInput } from "@/components/ui/format";
import type { MemoryFilters } from "@/lib/contract/schemas/memory";

export const SCOPE_LABELS = { active: "Active", archived: "Archived", all: "All" };
export const SORT_LABELS = {
  memory_at: "When it happened",
  updated_at: "Last changed",
  priority: "Priority",
  author: "Author",
  last_accessed_at: "Last used",
  access_count: "Times recalled",
  key: "Key",
};
export const COLUMN_LABELS = {
  tags: "Tags",
  author: "Author",
  tier: "Tier",
  priority: "Priority",
  access_count: "Times recalled",
  last_accessed_at: "Last used",
  updated_at: "Last changed",
  memory_at: "Happened",
};
export type ColumnName = keyof typeof COLUMN_LABELS;

const parseAsDay = createParser({
  parse: (text) => (/^\d{4}-\d\d-\d\d$/.test(text) ? text : null),
  serialize: String,
});

export const filterParams = {
  q: parseAsString.withDefault(""),
  scope: parseAsStringLiteral(valuesOf(SCOPE_LABELS)).withDefault("active"),
  tier: parseAsStringLiteral(TIERS),
  tag: parseAsNativeArrayOf(parseAsString),
  type: parseAsStringLiteral(valuesOf(TYPE_LABELS)),
  status: parseAsStringLiteral(valuesOf(STATUS_LABELS)),
  kind: parseAsStringLiteral(valuesOf(KIND_LABELS)),
  after: parseAsDay,
  before: parseAsDay,
};
export type Filters = inferParserType<typeof filterParams>;

export const sortParams = {
  sort: parseAsStringLiteral(valuesOf(SORT_LABELS)).withDefault("memory_at"),
  order: parseAsStringLiteral(["desc", "asc"]).withDefault("desc"),
};
export type Sorting = inferParserType<typeof sortParams>;

/** Names run from A, and times and numbers from the highest. */
export function sortedBy(sort: Sorting["sort"]): Sorting {
  return { sort, order: sort === "key" || sort === "author" ? "asc" : "desc" };
}

export const searchParams = {
  exact: parseAsBoolean.withDefault(false),
  all_banks: parseAsBoolean.withDefault(false),
};
export type Searching = inferParserType<typeof searchParams>;

export const columnParams = {
  show: parseAsArrayOf(parseAsStringLiteral(valuesOf(COLUMN_LABELS))).withDefault([
    "tags",
    "author",
    "tier",
    "access_count",
    "memory_at",
  ]),
};

export interface FilterProps {
  filters: Filters;
  setFilters: (changes: Partial<Filters> | null) => void;
}

export function isFiltered({ q, scope: _scope, tag, ...others }: Filters): boolean {
  return q !== "" || tag.length > 0 || Object.values(others).some((value) => value !== null);
}

/** The filters as the operations take them. Days are whole days in the browser's zone. */
export function toOperationFilters(filters: Filters): Partial<MemoryFilters> {
  return {
    search: filters.q || undefined,
    scope: filters.scope,
    tier: filters.tier ?? undefined,
    tags: filters.tag.length > 0 ? filters.tag : undefined,
    memory_type: filters.type ?? undefined,
    status: filters.status ?? undefined,
    kind: filters.kind ?? undefined,
    after: (filters.after && fromLocalInput(`${filters.after}T00:00:00`)) ?? undefined,
    before: (filters.before && fromLocalInput(`${filters.before}T23:59:59.999`)) ?? undefined,
  };
}
