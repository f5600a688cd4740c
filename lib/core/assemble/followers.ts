import { MAX_BATCH } from "@/lib/contract/schemas/memory";
import { afterNoteChanges } from "@/lib/core/features/notes/follow-notes";
import { withdrawFactsOfMemories } from "@/lib/core/features/notes/withdraw-extracted";
import { updateQueue } from "@/lib/core/features/queue/follow-changes";
import { settleTasks } from "@/lib/core/features/tasks/settle-tasks";
import type { Follower } from "@/lib/core/kernel/context/context";
import {
  forgetInProposals,
  forgetInReplies,
  spreadSensitivity,
} from "@/lib/core/memory/write/forget-derived";
import { indexEntities } from "@/lib/core/recall/entities/index-entities";
import { queuePairs } from "@/lib/core/recall/pairs/queue-pairs";
import { forgetInPrimers } from "@/lib/core/recall/primers/forget-sources";
import { indexChanges } from "@/lib/core/recall/text-index/index-changes";
import { forgetInTraces } from "@/lib/core/recall/traces/forget-queries";
import { queueEmbeddings } from "@/lib/core/recall/vectors/queue-embeddings";
import { together } from "@/lib/db/together";

/** For a follower whose statements grow with the changes. */
function inBatches(follow: Follower): Follower {
  return async (ctx, changes) => {
    for (let start = 0; start < changes.length; start += MAX_BATCH)
      await follow(ctx, changes.slice(start, start + MAX_BATCH));
  };
}

/** For followers that do not read what the others write. */
function sideBySide(...followers: Follower[]): Follower {
  return async (ctx, changes) => {
    await together(
      ctx.db.$client,
      followers.map((follow) => () => follow(ctx, changes)),
    );
  };
}

/** What follows a change to memories, in this order and in the same transaction. */
export const FOLLOWERS: readonly Follower[] = [
  // The indexes come first, because the rest can make further changes to the same memories.
  inBatches(sideBySide(indexChanges, indexEntities, queueEmbeddings, queuePairs, updateQueue)),
  settleTasks,
  afterNoteChanges,
  // Text that was deleted or marked sensitive leaves everything that was made from it.
  forgetInTraces,
  forgetInReplies,
  forgetInProposals,
  forgetInPrimers,
  withdrawFactsOfMemories,
  spreadSensitivity,
];
