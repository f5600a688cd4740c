import { and, asc, eq, ilike, type SQL, sql } from "drizzle-orm";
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
import { banks } from "@/lib/db/schema/banks";
import { IS_USER_BANK, openUserToShow, seesSharedUsers } from "./banks";
import { factCount } from "./facts";

const userName = sql<string>`substr(${banks.name}, ${userBankName("").length + 1}::int)`;

async function selectUsers(ctx: Context, condition: SQL | undefined, limit: number): Promise<User[]> {
  const sessions = sql`from banks session where session.parent_id = "banks"."id"`;
  const rows = await ctx.db
    .select({
      user: userName,
      bank_id: banks.id,
      is_shared: sql<boolean>`${banks.owner_id} <> ${accountOf(ctx.actor).id}`,
      facts: factCount(ctx),
      sessions: sql<number>`(select count(*)::int ${sessions})`,
      created_at: banks.created_at,
      last_active_at:
        sql`greatest("banks"."changed_at", (select max(session.changed_at) ${sessions}))`.mapWith(
          banks.changed_at,
        ),
    })
    .from(banks)
    .where(condition)
    .orderBy(asc(banks.name), asc(banks.id))
    .limit(limit);
  return rows.map((row) => ({
    ...row,
    created_at: row.created_at.toISOString(),
    last_active_at: row.last_active_at.toISOString(),
  }));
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
