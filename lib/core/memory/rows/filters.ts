import { and, eq, gte, lte, type SQL, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { MemoryFilters } from "@/lib/contract/schemas/memory";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { memories, type memoryVersions } from "@/lib/db/schema/memories";
import { checkSearch } from "./check-fields";
import { NOT_WITHHELD } from "./live";
import { visible } from "./lookup";
import { containsText } from "./search-text";

type Source = typeof memories | typeof memoryVersions;

/** The filters that apply to a memory and to its old versions alike. */
export function contentFilters(
  ctx: Context,
  source: Source,
  filters: Partial<MemoryFilters>,
): SQL | undefined {
  const { search, tags, tier, memory_type, status } = filters;
  const after = filters.after ? new Date(filters.after) : undefined;
  const before = filters.before ? new Date(filters.before) : undefined;
  if (after && before && after > before) {
    throw new CairnError("invalid_input", "after is later than before, so nothing could match. Swap them.");
  }
  checkSearch(search, ctx.cairn.settings.limits);
  return and(
    search ? containsText(source.search_text, search) : undefined,
    tags?.length ? sql`${source.tags} && ${sql.param(tags)}::text[]` : undefined,
    tier && eq(source.tier, tier),
    memory_type && eq(source.memory_type, memory_type),
    status && eq(source.status, status),
    after && gte(source.memory_at, after),
    before && lte(source.memory_at, before),
  );
}

/**
 * A memory whose parent is gone counts as a root, so that deleting a parent hides nothing. Among active memories an
 * archived parent is gone too, since that is how a key that protects history deletes.
 */
export function isRoot(
  ctx: BankContext,
  scope: MemoryFilters["scope"] = "active",
  source: Source = memories,
): SQL {
  return sql`(${source.parent_key} is null or not exists (
    select from ${memories} parent
    where parent.bank_id = ${ctx.bank.id} and parent.key = ${source.parent_key}
      ${scope === "active" ? sql`and not parent.is_archived` : sql``}
      and (parent.expires_at is null or parent.expires_at > ${ctx.now.toISOString()})))`;
}

export function matchingMemories(ctx: BankContext, filters: Partial<MemoryFilters>): SQL | undefined {
  const { scope = "active", kind, parent_key, document_id, include_children = true } = filters;
  return and(
    visible(ctx),
    contentFilters(ctx, memories, filters),
    scope === "all" ? undefined : eq(memories.is_archived, scope === "archived"),
    // A pending or superseded note is not something that the bank holds to be true.
    scope === "active" && kind !== "note" ? NOT_WITHHELD : undefined,
    kind && eq(memories.kind, kind),
    parent_key === undefined ? undefined : eq(memories.parent_key, parent_key),
    document_id === undefined ? undefined : eq(memories.document_id, document_id),
    include_children ? undefined : isRoot(ctx, scope),
  );
}
