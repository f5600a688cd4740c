// Where Mem0's ids lead. A `user_id` is a user, and a `run_id` beside it is one of their sessions. Memories that have
// no user share one bank.

import { and, eq, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { isUuid } from "@/lib/contract/schemas/common";
import { IS_USER_BANK, TO_WRITE } from "@/lib/core/features/users/banks";
import { isCurrentFact } from "@/lib/core/features/users/facts";
import { accountOf } from "@/lib/core/kernel/access/actor";
import { kindOf, type OpenedBank, reachableBanks, userBankName } from "@/lib/core/kernel/access/bank-role";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { lookUpBanks } from "@/lib/core/kernel/request/passing";
import { memoryColumns, memoryNotFound, readableBy } from "@/lib/core/memory/rows/lookup";
import { anyOf } from "@/lib/db/by-bank";
import { bankColumns, bankStates, banks, IS_ITS_STATE } from "@/lib/db/schema/banks";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";

export const USERLESS_BANK = "mem0";

/** A bank, with the user whose memories it holds. */
export type Place = OpenedBank & { user: string | null };

const parent = alias(banks, "parent");

/** The caller's own banks that hold Mem0's memories and pass a condition on `banks`. A user comes before their sessions. */
export async function findPlaces(ctx: Context, condition?: SQL): Promise<Place[]> {
  const rows = await lookUpBanks(ctx, () =>
    ctx.db
      .select({ ...bankColumns, parent_name: parent.name })
      .from(banks)
      .innerJoin(bankStates, IS_ITS_STATE)
      .leftJoin(parent, eq(parent.id, banks.parent_id))
      .where(
        and(
          eq(banks.owner_id, accountOf(ctx.actor).id),
          reachableBanks(ctx.actor),
          sql`(${IS_USER_BANK} or ${banks.parent_id} is not null or ${banks.name} = ${USERLESS_BANK})`,
          condition,
        ),
      )
      .orderBy(sql`coalesce(${banks.parent_id}, ${banks.id})`, sql`${banks.parent_id} nulls first`, banks.id),
  );
  return rows.map(({ parent_name, ...bank }) => ({
    ...bank,
    kind: kindOf(bank),
    role: "owner",
    user: bank.name === USERLESS_BANK ? null : (parent_name ?? bank.name).slice(userBankName("").length),
  }));
}

/** The rows of `memories` in these places that the caller may read, archived ones included. */
function readableIn(ctx: Context, places: Place[]): SQL {
  const ids = places.map(({ id }) => id);
  return sql`(${anyOf(memories.bank_id, ids)} and ${readableBy(ctx)} and ${memories.kind} <> 'primer')`;
}

export function currentIn(ctx: Context, places: Place[]): SQL {
  return sql`(${readableIn(ctx, places)} and ${isCurrentFact(ctx)})`;
}

/** Those of the places that have a row of `memories` which passes the condition. */
export async function placesWith(ctx: Context, places: Place[], where: SQL | undefined): Promise<Place[]> {
  const rows = await ctx.db.selectDistinct({ id: memories.bank_id }).from(memories).where(where);
  const ids = new Set(rows.map(({ id }) => id));
  return places.filter(({ id }) => ids.has(id));
}

/** Opens places for writing, in the order that `findPlaces` gave them, so that no two requests deadlock. */
export async function lockPlaces(ctx: Context, places: Place[]): Promise<BankContext[]> {
  const locked: BankContext[] = [];
  for (const { id } of places) locked.push(await openBank(ctx, id, TO_WRITE));
  return locked;
}

/** An imported memory has the id that Mem0 gave it for its key, and programs may have kept that id. */
function isNamed(refs: string[]): SQL {
  const ids = refs.filter(isUuid);
  return sql`(${anyOf(memories.id, ids)} or ${anyOf(memories.key, ids)})`;
}

/** Mem0's routes name a memory without saying whose it is. */
export function findPlacesOf(ctx: Context, refs: string[]): Promise<Place[]> {
  // The limit keeps it a lookup in each bank's own index, never a scan of every bank's memories.
  return findPlaces(
    ctx,
    sql`(select true from ${memories} where ${memories.bank_id} = ${bankStates.bank_id} and ${isNamed(refs)} limit 1)`,
  );
}

/** The memories with these ids, in that order, or 404 if any is missing. */
export async function requireNamed(
  ctx: Context,
  places: Place[],
  refs: string[],
  { withDeleted = false } = {},
): Promise<MemoryRow[]> {
  const rows = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(and((withDeleted ? readableIn : currentIn)(ctx, places), isNamed(refs)))
    .orderBy(memories.id);
  const named = new Map([
    ...rows.map((row) => [row.key, row] as const),
    ...rows.map((row) => [row.id, row] as const),
  ]);
  return refs.map((ref) => {
    const row = named.get(ref) ?? named.get(ref.toLowerCase());
    if (!row)
      throw memoryNotFound(`none of yours has the id ${JSON.stringify(ref)}. It may have been deleted`);
    return row;
  });
}
