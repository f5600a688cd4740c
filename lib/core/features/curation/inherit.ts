import { MAX_TAGS } from "@/lib/contract/schemas/memory";
import { isBranchTag, isOnMain } from "@/lib/contract/task-tags";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { Fields } from "@/lib/core/memory/rows/change";
import type { MemoryRow } from "@/lib/db/schema/memories";

/** The protection that a memory takes on by standing for these. It is only ever added. */
export function protectionOf(sources: MemoryRow[]): Fields {
  return {
    ...(sources.some((source) => source.is_sensitive) && { is_sensitive: true }),
    ...(sources.some((source) => source.retention_policy === "permanent") && {
      retention_policy: "permanent",
    }),
  };
}

/**
 * The tags of a memory that stands for these, under which it is recalled wherever one of them was.
 * If they do not all fit, those that decide its branch stay first, and then `ownTags`.
 */
export function widestTags(ctx: BankContext, sources: MemoryRow[], ownTags: string[]): string[] {
  let tags = [...new Set([...sources.flatMap((source) => source.tags), ...ownTags])];
  if (ctx.bank.kind === "project" && sources.some((source) => isOnMain(source.tags))) {
    const mainTags = tags.includes("scope:main") ? ["scope:main", "branch:main"] : [];
    tags = tags.filter((tag) => !isBranchTag(tag) || mainTags.includes(tag));
  }
  const byWeight = new Set([
    ...tags.filter(isBranchTag),
    ...ownTags.filter((tag) => tags.includes(tag)),
    ...tags,
  ]);
  const fitting = new Set([...byWeight].slice(0, MAX_TAGS));
  return tags.filter((tag) => fitting.has(tag));
}
