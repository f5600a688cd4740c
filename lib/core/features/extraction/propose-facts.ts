import { v5 as uuidv5 } from "uuid";
import { noteKey } from "@/lib/core/features/notes/note-fields";
import { proposeNote } from "@/lib/core/features/notes/propose-note";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { findByKey, findMemories } from "@/lib/core/memory/rows/lookup";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import type { Fact } from "./ask-for-facts";
import { readSource, type Source } from "./source";

/** The same fact from the same source gets the same key, so a repeat neither doubles it nor revives a rejected one. */
function keyOf(ctx: BankContext, source: Source, { text, sources }: Fact): string {
  const identity = JSON.stringify([source, sources[0]?.tags, text.toLowerCase()]);
  return noteKey(uuidv5(Buffer.from(identity), ctx.bank.id));
}

/** Puts facts in the review inbox, leaving out whatever was edited or deleted while the model was reading. */
export async function proposeFacts(
  ctx: BankContext,
  source: Source,
  facts: Fact[],
  model: string,
): Promise<void> {
  const texts = new Map((await readSource(ctx, source)).map(({ id, text }) => [id, text]));
  const replacedIds = facts.flatMap(({ replaces }) => replaces.map(({ id }) => id));
  const versions = new Map(
    (await findMemories(ctx, anyOf(memories.id, replacedIds))).map(({ id, version }) => [id, version]),
  );

  for (const fact of facts) {
    const key = keyOf(ctx, source, fact);
    const isCurrent = fact.sources.every(({ id, text }) => texts.get(id)?.includes(text));
    if (!isCurrent || (await findByKey(ctx, key))) continue;
    const sourceIds = [...new Set(fact.sources.map(({ id }) => id))];
    await proposeNote(ctx, {
      key,
      body: fact.text,
      kind: "fact",
      author: model,
      tags: fact.sources[0]?.tags,
      memory_at: new Date(Math.max(...fact.sources.map(({ at }) => at.getTime()))),
      metadata: { source: { ...source, ["thread_id" in source ? "message_ids" : "memory_ids"]: sourceIds } },
      derived_from: "run_id" in source ? sourceIds : [],
      supersedes: fact.replaces.filter(({ id, version }) => versions.get(id) === version).map(({ id }) => id),
    });
  }
}
