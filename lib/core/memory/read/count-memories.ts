import { count, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/memories";
import { implement } from "@/lib/core/kernel/request/implement";
import { memories } from "@/lib/db/schema/memories";
import { matchingMemories } from "../rows/filters";
import { visible } from "../rows/lookup";
import { anywhere } from "../rows/search-text";

export const countMemories = implement(contract.countMemories, async (ctx, input) => {
  const tiers = await ctx.db
    .select({ tier: memories.tier, count: count() })
    .from(memories)
    .where(matchingMemories(ctx, input))
    .groupBy(memories.tier);
  const counts = { total: 0, working: 0, contextual: 0, longterm: 0 };
  for (const row of tiers) {
    counts[row.tier] = row.count;
    counts.total += row.count;
  }
  return counts;
});

export const listTags = implement(contract.listTags, async (ctx, { search = "", limit }) => {
  const { rows } = await ctx.db.execute<{ tag: string; count: number }>(sql`
    select tag, count(*)::int as count
    from ${memories}, unnest(${memories.tags}) as tag
    where ${visible(ctx)} and tag ilike ${anywhere(search)}
    group by tag order by count desc, tag collate "C" limit ${limit}`);
  return { tags: rows };
});
