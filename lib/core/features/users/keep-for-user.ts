import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/users";
import { protectionOf } from "@/lib/core/features/curation/inherit";
import { implement } from "@/lib/core/kernel/request/implement";
import { isAgent } from "@/lib/core/memory/gate/gate";
import { requireShown } from "@/lib/core/memory/gate/require-shown";
import { findByKey, requireMemory, requireVersion } from "@/lib/core/memory/rows/lookup";
import { onlyMemory, reviseMemories, writeMemories } from "@/lib/core/memory/write/write";
import { openSessionBank, openUserBank, TO_WRITE } from "./banks";
import { findRepeated, toFact, topicOf } from "./facts";

export const keepForUser = implement(contract.keepForUser, async (ctx, input) => {
  const { user, session, id, if_version } = input;
  const userCtx = await openUserBank(ctx, user, TO_WRITE);
  const sessionCtx = await openSessionBank(userCtx, session, TO_WRITE);
  const source = await requireMemory(sessionCtx, id);
  if (source.is_withheld)
    throw new CairnError("conflict", "That note is pending, rejected or superseded, so it cannot be kept.");

  const { value, summary, description, tags, priority, metadata } = source;
  const topic = source.kind === "note" ? null : topicOf(source);
  const replaced = topic === null ? await findRepeated(userCtx, value) : await findByKey(userCtx, topic);
  // An agent's write to a locked fact is held, and so shown in the inbox.
  if (replaced && !isAgent(userCtx)) requireShown(replaced, if_version);
  else requireVersion(replaced, if_version);
  const write = {
    key: topic ?? replaced?.key,
    if_version,
    value,
    memory_at: source.memory_at.toISOString(),
    is_archived: false,
    expires_at: null,
    ...protectionOf([source]),
    // Naming a lock that is already there would let a reviewer's key write through it.
    ...(source.is_locked && !replaced?.is_locked && { is_locked: true }),
    // A fact that the user already has keeps the tags and priority that it was given there.
    ...(replaced ? { summary } : { summary, description, tags, priority, metadata }),
  };
  const kept = onlyMemory(await writeMemories(userCtx, [write], { hold: "review" }));

  // The original is archived, so its history stays with the session and goes when the session does.
  await reviseMemories(sessionCtx, [{ current: source, fields: { is_archived: true } }]);
  return {
    fact: toFact(kept, user, null),
    replaced_version: replaced && replaced.version !== kept.version ? replaced.version : null,
  };
});
