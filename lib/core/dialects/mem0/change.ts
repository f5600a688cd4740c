import { and } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/mem0";
import type { Held } from "@/lib/contract/schemas/memory";
import { openUserBank, TO_WRITE } from "@/lib/core/features/users/banks";
import { eraseUser } from "@/lib/core/features/users/erase";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { findMemories } from "@/lib/core/memory/rows/lookup";
import { editMemories, type Revision } from "@/lib/core/memory/write/write";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { filterSql } from "./filter-sql";
import { type Filter, parseFilter } from "./parse-filter";
import {
  currentIn,
  findPlaces,
  findPlacesOf,
  lockPlaces,
  type Place,
  placesWith,
  requireNamed,
} from "./places";
import { presenterFor } from "./present";
import { placesReachedBy } from "./reach";

interface Deleted {
  deleted: number;
  held: Held[];
}

async function editIn(
  locked: BankContext[],
  edits: Revision[],
): Promise<{ edited: MemoryRow[]; held: Held[] }> {
  const written = [];
  for (const ctx of locked) {
    const own = edits.filter(({ current }) => current.bank_id === ctx.bank.id);
    written.push(await editMemories(ctx, own, { hold: "review" }));
  }
  return { edited: written.flatMap(({ memories }) => memories), held: written.flatMap(({ held }) => held) };
}

/** Mem0 keeps the history of what it deletes, which in Cairn is what archiving does. */
async function archive(locked: BankContext[], rows: MemoryRow[]): Promise<Deleted> {
  const { edited, held } = await editIn(
    locked,
    [...new Set(rows)].map((current) => ({ current, fields: { is_archived: true } })),
  );
  return { deleted: edited.length, held };
}

async function archiveMatching(ctx: Context, reached: Place[], filter: Filter): Promise<Deleted> {
  const matchingIn = (places: Place[]) => and(currentIn(ctx, places), filterSql(filter, places));
  const result: Deleted = { deleted: 0, held: [] };
  for (const place of await placesWith(ctx, reached, matchingIn(reached))) {
    const locked = (await lockPlaces(ctx, [place])) as [BankContext];
    const { deleted, held } = await archive(locked, await findMemories(locked[0], matchingIn([place])));
    result.deleted += deleted;
    result.held.push(...held);
  }
  return result;
}

export const updateMem0Memories = implement(contract.updateMem0Memories, async (ctx, { memories }) => {
  const refs = memories.map(({ id }) => id);
  const places = await findPlacesOf(ctx, refs);
  const locked = await lockPlaces(ctx, places);
  const rows = await requireNamed(ctx, places, refs);
  if (new Set(rows).size < rows.length)
    throw new CairnError("invalid_input", "memories names a memory twice. List each once.");
  const edits = memories.map(({ text, metadata, timestamp, expires_at }, index) => {
    const current = rows[index] as MemoryRow;
    // In Mem0 a new text keeps the expiry of the old one.
    const expiry = expires_at === undefined ? current.expires_at?.toISOString() : expires_at;
    return { current, fields: { value: text, metadata, memory_at: timestamp, expires_at: expiry } };
  });
  const { edited, held } = await editIn(locked, edits);
  return { results: edited.map(presenterFor(places)), held };
});

export const deleteMem0Memories = implement(contract.deleteMem0Memories, async (ctx, { ids }) => {
  const places = await findPlacesOf(ctx, ids);
  const locked = await lockPlaces(ctx, places);
  return archive(locked, await requireNamed(ctx, places, ids));
});

export const clearMem0Memories = implement(contract.clearMem0Memories, async (ctx, { filters }) => {
  const filter = parseFilter(filters);
  return archiveMatching(ctx, await placesReachedBy(ctx, filter), filter);
});

export const deleteMem0Entity = implement(contract.deleteMem0Entity, async (ctx, { type, name }) => {
  const filter: Filter = { field: `${type}_id`, op: "in", values: [name] };
  if (type !== "user") return archiveMatching(ctx, await findPlaces(ctx), filter);
  if (ctx.actor.key?.protect_history) {
    await openUserBank(ctx, name, TO_WRITE);
    return archiveMatching(ctx, await placesReachedBy(ctx, filter), filter);
  }
  const { deleted } = await eraseUser.run(ctx, { user: name, dry_run: false }, undefined);
  return { deleted: deleted.memories, held: [] };
});
