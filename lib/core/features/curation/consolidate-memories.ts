import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/write-tools";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { isAgent } from "@/lib/core/memory/gate/gate";
import { addLinks } from "@/lib/core/memory/links/links";
import { findMemories, requireByKey } from "@/lib/core/memory/rows/lookup";
import { toMemory, toPlaybookRow } from "@/lib/core/memory/rows/present";
import { onlyMemory, type Write, writeMemories } from "@/lib/core/memory/write/write";
import { anyOf } from "@/lib/db/by-bank";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { ARCHIVED } from "./archive-memories";
import { protectionOf, widestTags } from "./inherit";

const SUMMARY_PRIORITY = 75;

export const consolidateMemories = implement(contract.consolidateMemories, async (ctx, input) => {
  const { parent_key, archive_children } = input;
  const keys = [...new Set(input.memory_keys)];
  if (keys.includes(parent_key)) {
    throw new CairnError(
      "invalid_input",
      `parent_key ${JSON.stringify(parent_key)} is also in memory_keys. A memory cannot be its own summary; choose another key.`,
    );
  }
  const found = new Map(
    (await findMemories(ctx, anyOf(memories.key, [...keys, parent_key]))).map((row) => [row.key, row]),
  );
  const sources = keys.flatMap((key) => found.get(key) ?? []);
  if (sources.length === 0) {
    throw new CairnError("not_found", "No memories found to consolidate. Check memory_keys with a search.", {
      missing: "memory",
    });
  }
  if (found.has(parent_key) && !input.replace) {
    throw new CairnError(
      "conflict",
      `The key ${JSON.stringify(parent_key)} is in use. Choose another for the summary.`,
    );
  }
  if (found.get(parent_key)?.is_locked) {
    throw new CairnError(
      "locked",
      `A person locked ${JSON.stringify(parent_key)}. Choose another key for the summary.`,
    );
  }

  const summary = { key: parent_key, summary: input.summary, ...summaryOf(ctx, sources, input.parent_tags) };
  const { id } = onlyMemory(await writeMemories(ctx, [summary]));
  const { memories: children, held } = await writeMemories(
    ctx,
    sources.map((source) => ({
      key: source.key,
      parent_key,
      ...(archive_children && !staysActive(ctx, source) && ARCHIVED),
    })),
    { hold: "review" },
  );
  await addLinks(
    ctx,
    sources.map((source) => ({ from_id: id, type: "derived_from", to_id: source.id })),
  );

  const missing_keys = keys.filter((key) => !found.has(key));
  return {
    parent: toPlaybookRow(toMemory(await requireByKey(ctx, parent_key))),
    children_updated: children.length,
    archived: archive_children,
    ...(missing_keys.length > 0 && { missing_keys }),
    ...(held.length > 0 && { held }),
  };
});

/** An agent's change to a locked source is held, and so shown to a person. A person's own would be shown to nobody. */
function staysActive(ctx: BankContext, source: MemoryRow): boolean {
  return source.retention_policy === "permanent" || (source.is_locked && !isAgent(ctx));
}

function summaryOf(ctx: BankContext, sources: MemoryRow[], ownTags: string[]): Write {
  const children_keys = sources.map((source) => source.key);
  return {
    value: { children_count: sources.length, children_keys, consolidated_at: ctx.now.toISOString() },
    // Tags that do not fit are still on their sources.
    tags: widestTags(ctx, sources, ownTags),
    tier: "contextual",
    priority: SUMMARY_PRIORITY,
    is_archived: false,
    expires_at: null,
    ...protectionOf(sources),
    // An agent that may not lock leaves its locked sources active, so it takes no protection away.
    ...(sources.some((source) => source.is_locked) && can(ctx.actor, "memory:review") && { is_locked: true }),
  };
}
