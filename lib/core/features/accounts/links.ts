import { randomBytes } from "node:crypto";
import { and, eq, gt, inArray, lte, type SQL } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { hashSecret } from "@/lib/core/kernel/access/secret";
import type { Context, Db } from "@/lib/core/kernel/context/context";
import { type AccountLinkRow, accountLinks } from "@/lib/db/schema/accounts";

type Purpose = AccountLinkRow["purpose"];

const HOUR_MS = 3_600_000;
const LIFETIME_MS: Record<Purpose, number> = {
  setup: 24 * HOUR_MS,
  invite: 7 * 24 * HOUR_MS,
  reset: HOUR_MS,
};

export interface IssuedLink {
  path: string;
  expires_at: Date;
}

/** An account's new link replaces its old one. Setup links add up, as each process prints its own. */
export async function issueLink(
  ctx: Context,
  purpose: Purpose,
  account_id: string | null,
): Promise<IssuedLink> {
  await ctx.db.delete(accountLinks).where(lte(accountLinks.expires_at, ctx.now));
  if (account_id) await dropLinks(ctx.db, account_id);
  const token = randomBytes(24).toString("hex");
  const expires_at = new Date(ctx.now.getTime() + LIFETIME_MS[purpose]);
  await ctx.db
    .insert(accountLinks)
    .values({ token_hash: hashSecret(token), purpose, account_id, expires_at });
  return { path: `/${purpose}?token=${token}`, expires_at };
}

export async function requireLink(
  db: Db,
  now: Date,
  token: string,
  purposes: Purpose[],
): Promise<AccountLinkRow> {
  const [link] = await db
    .select()
    .from(accountLinks)
    .where(isLive(now, token, purposes));
  if (!link) throw deadLink();
  return link;
}

/** Of two requests with one link, only one gets it. */
export async function spendLink(ctx: Context, token: string, purposes: Purpose[]): Promise<AccountLinkRow> {
  const [link] = await ctx.db
    .delete(accountLinks)
    .where(isLive(ctx.now, token, purposes))
    .returning();
  if (!link) throw deadLink();
  return link;
}

export async function dropLinks(db: Db, accountId: string): Promise<void> {
  await db.delete(accountLinks).where(eq(accountLinks.account_id, accountId));
}

export async function dropSetupLinks(db: Db): Promise<void> {
  await db.delete(accountLinks).where(eq(accountLinks.purpose, "setup"));
}

function isLive(now: Date, token: string, purposes: Purpose[]): SQL | undefined {
  return and(
    eq(accountLinks.token_hash, hashSecret(token)),
    inArray(accountLinks.purpose, purposes),
    gt(accountLinks.expires_at, now),
  );
}

export function deadLink(): CairnError {
  return new CairnError("not_found", "This link has been used, has expired or is incomplete. Get a new one.");
}
