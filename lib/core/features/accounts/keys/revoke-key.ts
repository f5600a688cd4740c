import { eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/keys";
import type { ApiKey } from "@/lib/contract/schemas/api-key";
import { accountOf, can, isLimited } from "@/lib/core/kernel/access/actor";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { accounts } from "@/lib/db/schema/accounts";
import { type ApiKeyRow, apiKeys } from "@/lib/db/schema/keys";
import { toApiKey } from "./present";
import { widerReach } from "./strength";

/** The actor's own key with this id, or anyone's if `anyOwner`. */
export async function lockKey(
  ctx: Context,
  id: string,
  anyOwner: boolean,
): Promise<{ key: ApiKeyRow; email: string }> {
  const [found] = await ctx.db
    .select({ key: apiKeys, email: accounts.email })
    .from(apiKeys)
    .innerJoin(accounts, eq(accounts.id, apiKeys.account_id))
    .where(eq(apiKeys.id, id))
    .for("no key update", { of: apiKeys });
  if (!found || (!anyOwner && found.key.account_id !== accountOf(ctx.actor).id)) {
    throw new CairnError("not_found", "You have no key with that id. List your keys to find it.");
  }
  return found;
}

export function refuseEndedKey(ctx: Context, key: ApiKeyRow): void {
  if (key.revoked_at) throw new CairnError("conflict", "That key was revoked. Create a new one.");
  if (key.expires_at && key.expires_at <= ctx.now)
    throw new CairnError("conflict", "That key has expired. Create a new one.");
}

export async function revoke(ctx: Context, id: string): Promise<ApiKey> {
  const { key, email } = await lockKey(ctx, id, can(ctx.actor, "admin") && !isLimited(ctx.actor));
  const excess = ctx.actor.key && widerReach(ctx.actor.key, key);
  if (excess)
    throw new CairnError("forbidden", `A key cannot revoke a stronger one, and that one has ${excess}.`);
  if (key.revoked_at) return toApiKey(key, email);

  await ctx.db.update(apiKeys).set({ revoked_at: ctx.now }).where(eq(apiKeys.id, id));
  ctx.pendingEvents.push({ bank_id: null, at: ctx.now, kind: "key.revoked", detail: { key_id: id } });
  ctx.notices.add({ kind: "keys", account: key.account_id });
  return toApiKey({ ...key, revoked_at: ctx.now }, email);
}

export const revokeKey = implement(contract.revokeKey, (ctx, { id }) => revoke(ctx, id));
