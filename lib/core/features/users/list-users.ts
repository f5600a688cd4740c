import { and, asc, eq, ilike, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { Id } from "@/lib/contract/schemas/common";
import type { User } from "@/lib/contract/schemas/user";
import * as contract from "@/lib/contract/users";
import { measureFootprint } from "@/lib/core/features/banks/footprint";
import { accountOf } from "@/lib/core/kernel/access/actor";
import { reachableBanks, userBankName } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { anywhere } from "@/lib/core/memory/rows/search-text";
import { anyOf } from "@/lib/db/by-bank";
import { bankStates, banks, IS_ITS_STATE } from "@/lib/db/schema/banks";
import { IS_USER_BANK, openUserToShow, seesSharedUsers } from "./banks";
import { factCount } from "./facts";

const userName = sql<string>`substr(${banks.name}, ${userBankName("").length + 1}::int)`;

async function selectUsers(ctx: Context, condition: SQL | undefined, limit: number): Promise<User[]> {
  const page = await ctx.db
    .select({ user: userName, bank_id: banks.id, owner_id: banks.owner_id, created_at: banks.created_at })
    .from(banks)
    .where(condition)
    .orderBy(asc(banks.name), asc(banks.id))
    .limit(limit);
  const ids = page.map(({ bank_id }) => bank_id);
  const families = await ctx.db
    .select({
      id: sql<string>`coalesce(${banks.parent_id}, ${banks.id})`,
      facts: sql<number>`sum(case when ${banks.parent_id} is null then ${factCount(ctx)} end)::int`,
      sessions: sql<number>`count(${banks.parent_id})::int`,
      changed_at: sql`max(${bankStates.changed_at})`.mapWith(bankStates.changed_at),
    })
    .from(banks)
    .innerJoin(bankStates, IS_ITS_STATE)
    .where(or(anyOf(banks.id, ids), anyOf(banks.parent_id, ids)))
    .groupBy(sql`1`);
  const familyOf = new Map(families.map((family) => [family.id, family]));
  return page.flatMap(({ user, bank_id, owner_id, created_at }) => {
    const family = familyOf.get(bank_id);
    if (!family) return [];
    return {
      user,
      bank_id,
      is_shared: owner_id !== accountOf(ctx.actor).id,
      facts: family.facts,
      sessions: family.sessions,
      created_at: created_at.toISOString(),
      last_active_at: family.changed_at.toISOString(),
    };
  });
}

export const listUsers = implement(contract.listUsers, async (ctx, { search, cursor, limit }) => {
  const after = readCursor(cursor, z.tuple([z.string(), Id]));
  const condition = and(
    seesSharedUsers(ctx) ? undefined : eq(banks.owner_id, accountOf(ctx.actor).id),
    reachableBanks(ctx.actor),
    IS_USER_BANK,
    search ? ilike(sql`${userName} collate "default"`, anywhere(search)) : undefined,
    after && sql`(${banks.name}, ${banks.id}) > (${userBankName(after[0])}, ${after[1]})`,
  );
  const { rows, next_cursor } = toPage(
    await selectUsers(ctx, condition, limit + 1),
    limit,
    ({ user, bank_id }) => [user, bank_id],
  );
  return { users: rows, next_cursor };
});

export const getUser = implement(
  contract.getUser,
  async (ctx, input) => {
    const userCtx = await openUserToShow(ctx, input.user);
    const [user] = await selectUsers(ctx, eq(banks.id, userCtx.bank.id), 1);
    return { ...(user as User), footprint: await measureFootprint(userCtx) };
  },
  { transaction: "snapshot" },
);
