import { randomUUID } from "node:crypto";
import { eq, isNull, like, or, type SQL, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { isUuid } from "@/lib/contract/schemas/common";
import { reachableBanks, userBankName } from "@/lib/core/kernel/access/bank-role";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { type BankNeed, beginBank, findBank, findBankWhere } from "@/lib/core/kernel/request/open-bank";
import { banks } from "@/lib/db/schema/banks";

// Whoever locks both takes the user's bank first and the session's second, so that no two requests deadlock.
export const TO_READ: BankNeed = { access: "reader" };
export const TO_WRITE: BankNeed = { access: "writer" };

export const IS_USER_BANK: SQL = sql`(${isNull(banks.parent_id)} and ${like(banks.name, `${userBankName("")}_%`)})`;

export function seesSharedUsers({ actor, surface }: Context): boolean {
  return actor.type === "account" && surface === "dashboard";
}

export function userOf(userCtx: BankContext): string {
  return userCtx.bank.name.slice(userBankName("").length);
}

export function userNotFound(user: string): CairnError {
  return new CairnError(
    "not_found",
    `No user ${JSON.stringify(user)} is within your reach. Check the name.`,
    { missing: "user" },
  );
}

export function findUserBank(ctx: Context, user: string, need: BankNeed): Promise<BankContext | null> {
  // A key bound to one user must not learn, through a public bank, that another exists.
  const bound = ctx.actor.key?.user;
  return bound != null && bound !== user ? Promise.resolve(null) : findBank(ctx, userBankName(user), need);
}

export async function openUserBank(ctx: Context, user: string, need: BankNeed): Promise<BankContext> {
  const opened = await findUserBank(ctx, user, need);
  if (!opened) throw userNotFound(user);
  return opened;
}

/**
 * For showing a user to a person. In the dashboard, a user whom another account has shared goes by their name, or by
 * their bank's id. No key and no write finds one, or sharing `user-bob` would put facts into someone else's agents.
 */
export async function findUserToShow(ctx: Context, user: string): Promise<BankContext | null> {
  const own = await findUserBank(ctx, user, TO_READ);
  if (own || !seesSharedUsers(ctx)) return own;
  const isNamed = or(eq(banks.name, userBankName(user)), isUuid(user) ? eq(banks.id, user) : undefined);
  return findBankWhere(ctx, sql`${isNamed} and ${IS_USER_BANK} and ${reachableBanks(ctx.actor)}`, TO_READ);
}

export async function openUserToShow(ctx: Context, user: string): Promise<BankContext> {
  const opened = await findUserToShow(ctx, user);
  if (!opened) throw userNotFound(user);
  return opened;
}

/** Opens a user's bank for writing, and creates it if the user is new. */
export function ensureUserBank(ctx: Context, user: string): Promise<BankContext> {
  return openUserBank(ctx, user, { ...TO_WRITE, create: true });
}

export function findSessionBank(
  userCtx: BankContext,
  session: string,
  need: BankNeed,
): Promise<BankContext | null> {
  return findBankWhere(
    userCtx,
    sql`${banks.parent_id} = ${userCtx.bank.id} and ${banks.session_name} = ${session}`,
    need,
  );
}

export function sessionNotFound(session: string): CairnError {
  return new CairnError(
    "not_found",
    `This user has no session ${JSON.stringify(session)}. It was deleted, or must first be created with PUT /users/{user}/sessions/{session}.`,
    { missing: "session" },
  );
}

export async function openSessionBank(
  userCtx: BankContext,
  session: string,
  need: BankNeed,
): Promise<BankContext> {
  const opened = await findSessionBank(userCtx, session, need);
  if (!opened) throw sessionNotFound(session);
  return opened;
}

/** Opens a session's bank for writing, and creates it if it is new. The caller holds the user's lock. */
export async function ensureSessionBank(userCtx: BankContext, session: string): Promise<BankContext> {
  const existing = await findSessionBank(userCtx, session, TO_WRITE);
  if (existing) return existing;
  const { bank: user, now } = userCtx;
  const id = randomUUID();
  const row = {
    id,
    owner_id: user.owner_id,
    name: `session-${id}`,
    description: null,
    public: false,
    parent_id: user.id,
    session_name: session,
    created_at: now,
  };
  await userCtx.db.insert(banks).values(row);
  const created = await beginBank(userCtx, { ...row, kind: "session", role: user.role });
  created.record({ kind: "session.created" });
  return created;
}
