import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { Id, Time } from "@/lib/contract/schemas/common";
import type { Session } from "@/lib/contract/schemas/user";
import * as contract from "@/lib/contract/users";
import { measureFootprint } from "@/lib/core/features/banks/footprint";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { bankColumns, bankStates, banks, IS_ITS_STATE } from "@/lib/db/schema/banks";
import { ensureSessionBank, ensureUserBank, openSessionBank, openUserToShow, TO_READ, userOf } from "./banks";
import { factCount } from "./facts";

async function selectSessions(
  userCtx: BankContext,
  condition: SQL | undefined,
  limit: number,
): Promise<Session[]> {
  const rows = await userCtx.db
    .select({ bank: bankColumns, facts: factCount(userCtx) })
    .from(banks)
    .innerJoin(bankStates, IS_ITS_STATE)
    .where(and(eq(banks.parent_id, userCtx.bank.id), condition))
    .orderBy(desc(bankStates.changed_at), desc(banks.id))
    .limit(limit);
  return rows.map(({ bank, facts }) => ({
    user: userOf(userCtx),
    session: bank.session_name ?? "",
    bank_id: bank.id,
    facts,
    created_at: bank.created_at.toISOString(),
    last_active_at: bank.changed_at.toISOString(),
  }));
}

async function describeSession(userCtx: BankContext, sessionCtx: BankContext): Promise<Session> {
  return (await selectSessions(userCtx, eq(banks.id, sessionCtx.bank.id), 1))[0] as Session;
}

export const putSession = implement(contract.putSession, async (ctx, { user, session }) => {
  const userCtx = await ensureUserBank(ctx, user);
  return describeSession(userCtx, await ensureSessionBank(userCtx, session));
});

export const getSession = implement(
  contract.getSession,
  async (ctx, { user, session }) => {
    const userCtx = await openUserToShow(ctx, user);
    const sessionCtx = await openSessionBank(userCtx, session, TO_READ);
    return { ...(await describeSession(userCtx, sessionCtx)), footprint: await measureFootprint(sessionCtx) };
  },
  { transaction: "snapshot" },
);

export const listSessions = implement(contract.listSessions, async (ctx, { user, cursor, limit }) => {
  const userCtx = await openUserToShow(ctx, user);
  const after = readCursor(cursor, z.tuple([Time, Id]));
  const older =
    after &&
    sql`(${bankStates.changed_at}, ${banks.id}) < (${new Date(after[0]).toISOString()}, ${after[1]})`;
  const found = await selectSessions(userCtx, older, limit + 1);
  const { rows, next_cursor } = toPage(found, limit, (session) => [session.last_active_at, session.bank_id]);
  return { sessions: rows, next_cursor };
});
