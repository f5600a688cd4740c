import { CairnError } from "@/lib/contract/errors";
import { MAX_TAGS } from "@/lib/contract/schemas/memory";
import * as contract from "@/lib/contract/write-tools";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { addLinks } from "../links/links";
import { anyOf, findMemories, requireByKey } from "../memory/lookup";
import { toMemory, toPlaybookRow } from "../memory/present";
import { onlyMemory, type Write, writeMemories } from "../memory/write";
import type { BankContext } from "../runner/context";
import { implement } from "../runner/implement";
import { ARCHIVED } from "./archive-memories";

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

  const summary = { key: parent_key, summary: input.summary, ...summaryOf(ctx, sources, input.parent_tags) };
  const { id } = onlyMemory(await writeMemories(ctx, [summary]));
  const { memories: children, held } = await writeMemories(
    ctx,
    sources.map(({ key, retention_policy }) => ({
      key,
      parent_key,
      ...(archive_children && retention_policy !== "permanent" && ARCHIVED),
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

function summaryOf(ctx: BankContext, sources: MemoryRow[], ownTags: string[]): Write {
  const children_keys = sources.map((source) => source.key);
  const inherited = [...new Set(sources.flatMap((source) => source.tags))].filter(
    (tag) => !ownTags.includes(tag),
  );
  return {
    value: { children_count: sources.length, children_keys, consolidated_at: ctx.now.toISOString() },
    // Tags that do not fit are still on their sources.
    tags: [...inherited.slice(0, MAX_TAGS - ownTags.length), ...ownTags],
    tier: "contextual",
    priority: SUMMARY_PRIORITY,
    is_archived: false,
    // A summary says what its sources say.
    ...(sources.some((source) => source.is_sensitive) && { is_sensitive: true }),
  };
}
