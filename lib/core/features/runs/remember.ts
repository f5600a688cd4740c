import * as contract from "@/lib/contract/recall";
import type { SimilarMemory } from "@/lib/contract/schemas/conflict";
import { withoutQuotedBlocks } from "@/lib/contract/task-digest";
import { filterForRecall, isTopicTag } from "@/lib/contract/task-tags";
import { implement } from "@/lib/core/kernel/request/implement";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { appendToRun, type Store, storeAsItIs } from "./append-to-run";
import { lookAround } from "./look-around";
import { findReplaced, requireAllFound, saveInPlaceOf, stillToReplace } from "./replace";

const MOST_SIMILAR = 5;

export const remember = implement(contract.remember, async (ctx, input) => {
  const text = withoutQuotedBlocks(input.content).trim();
  const topics = [...new Set(input.tags.filter(isTopicTag))];
  const tags = input.tags.filter((tag) => !isTopicTag(tag));
  // A branch that the model names is the one that it works on.
  const configured = [...tags, ...input.tool_tags.filter((tag) => tag.startsWith("branch:"))];
  const similar: SimilarMemory[] = [];
  const named: MemoryRow[] = [];
  let hasLooked = false;

  const store: Store = async (bank, write) => {
    const filter = filterForRecall(bank.bank.kind, { configured, tool: [] });
    const found = await findReplaced(bank, input.replaces, filter);
    const { twin, similar: others } = await lookAround(bank, text, write.tags ?? [], filter);
    hasLooked = true;
    named.push(...found);
    similar.push(...others.filter(({ key }) => !input.replaces.includes(key)));
    const replaced = await stillToReplace(bank, found, twin);
    if (replaced.length === 0) return twin ? { memories: [twin], held: [] } : storeAsItIs(bank, write);
    // An agent that saves a text, sees what it replaces and sends it again is left with one copy.
    return saveInPlaceOf(bank, write, twin && !twin.is_locked ? [...replaced, twin] : replaced);
  };

  const saved = await appendToRun(
    ctx,
    {
      banks: input.banks,
      text,
      tags: { configured: tags, tool: input.tool_tags },
      topics,
      runId: input.run_id,
      node: input.node,
      iteration: input.iteration,
      context:
        input.context ?? (input.node ? `Smithers memory tool write from ${input.node}` : "Memory tool write"),
      idempotencyKey: input.idempotency_key,
      replaces: input.replaces,
      isRepeatable: input.idempotency_key !== undefined,
    },
    store,
  );
  // A key need only be in one of the banks. A retry has been checked before.
  if (hasLooked) requireAllFound(input.replaces, named);
  similar.sort((a, b) => Number(b.may_be_outdated) - Number(a.may_be_outdated));
  return { ...saved, key: saved.memories[0]?.key ?? null, similar: similar.slice(0, MOST_SIMILAR) };
});
