import { and, asc, desc, type SQL, sql } from "drizzle-orm";
import type { Json } from "@/lib/contract/json";
import * as contract from "@/lib/contract/read-tools";
import type { TreeNode } from "@/lib/contract/schemas/curation";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { isRoot, matchingMemories } from "@/lib/core/memory/rows/filters";
import { bytesOf, fitsWithin, pageLength } from "@/lib/core/memory/rows/page-bytes";
import { hasOutdatedSummary } from "@/lib/core/memory/write/outdated-summaries";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import { SUMMARY_OR_START } from "./summary-of";

/** Room for a plan of the largest default size, and its neighbours. */
const MAX_NODES = 2_000;

interface Placed {
  parent_key: string | null;
  bytes: number;
  node: TreeNode;
}

export const getMemoryTree = implement(
  contract.getMemoryTree,
  async (ctx, { root_key, max_depth, include_values }) => {
    const tree: TreeNode[] = [];
    const nodes = new Map<string | null, TreeNode>();
    let level = root_key === undefined ? isRoot(ctx) : anyOf(memories.parent_key, [root_key]);
    let bytesLeft = ctx.cairn.settings.limits.replyBytes;
    let truncated = false;

    for (let depth = 1; depth <= max_depth && !truncated; depth++) {
      const room = { nodes: MAX_NODES - nodes.size, bytes: bytesLeft };
      const { found, has_more } = await readLevel(ctx, level, room, include_values);
      truncated = has_more;
      if (found.length === 0) break;
      for (const { parent_key, bytes, node } of found) {
        bytesLeft -= bytes;
        const parent = depth > 1 ? nodes.get(parent_key) : undefined;
        if (parent) parent.children ??= [];
        (parent?.children ?? tree).push(node);
        nodes.set(node.key, node);
      }
      level = anyOf(
        memories.parent_key,
        found.map(({ node }) => node.key),
      );
    }
    return {
      root: root_key ?? null,
      tree,
      total_nodes: tree.length,
      ...(truncated && { truncated: true as const }),
    };
  },
  { transaction: "snapshot" },
);

/** The nodes of one level that there is room for, and whether it has more. */
async function readLevel(
  ctx: BankContext,
  level: SQL,
  room: { nodes: number; bytes: number },
  withValues: boolean,
): Promise<{ found: Placed[]; has_more: boolean }> {
  const { id, key, parent_key, memory_at, tier, priority, memory_type, status } = memories;
  const columns = { key, parent_key, memory_at, tier, priority, memory_type, status };
  const shown = withValues ? memories.value : SUMMARY_OR_START;
  const newer = sql`case when ${withValues ? sql`false` : hasOutdatedSummary(ctx)} then ${memories.value} end`;
  const size = bytesOf(shown, sql`newer`);
  const orderBy = [desc(priority), asc(id)];
  const page = ctx.db
    .select({ ...columns, id, summary: memories.summary, value: memories.value, newer: newer.as("newer") })
    .from(memories)
    .where(and(matchingMemories(ctx, {}), level))
    .orderBy(...orderBy)
    .limit(room.nodes + 1);
  const fits = fitsWithin(room.bytes, size, orderBy);
  const rows = await ctx.db
    .select({
      ...columns,
      fits,
      bytes: size,
      newer: sql<Json>`case when ${fits} then newer end`,
      shown: sql<Json>`case when ${fits} then ${shown} end`,
    })
    .from(page.as("memories"))
    .orderBy(...orderBy);
  const found = rows
    .slice(0, pageLength(rows, room.nodes))
    .map(({ parent_key, bytes, shown, newer, memory_at, fits: _fits, ...fields }) => ({
      parent_key,
      bytes,
      node: {
        ...fields,
        memory_at: memory_at.toISOString(),
        ...(withValues ? { value: shown } : { summary: String(shown || `[${fields.key}]`) }),
        ...(newer !== null && { value: newer }),
      },
    }));
  return { found, has_more: found.length < rows.length };
}
