import { v7 as uuidv7 } from "uuid";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/keys";
import { KEY_ROLES } from "@/lib/contract/permissions";
import { ToolPolicy } from "@/lib/contract/schemas/api-key";
import { accountOf } from "@/lib/core/kernel/access/actor";
import { newSecret, storedSecret } from "@/lib/core/kernel/access/secret";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { type ApiKeyRow, apiKeys } from "@/lib/db/schema/keys";
import { toApiKey } from "./present";
import { greaterPower, type Powers } from "./strength";

export const NO_LIMITS: Omit<Powers, "permissions"> = {
  banks: null,
  user: null,
  tool_policy: ToolPolicy.parse({}),
  protect_history: false,
  expires_at: null,
};

export async function insertKey(
  ctx: Context,
  key: Powers & { account_id: string; name: string },
  secret: string,
): Promise<ApiKeyRow> {
  const row = {
    ...key,
    ...storedSecret(secret),
    id: uuidv7(),
    last_used_at: null,
    revoked_at: null,
    created_at: ctx.now,
  };
  await ctx.db.insert(apiKeys).values(row);
  ctx.record({ kind: "key.created", detail: { key_id: row.id, permissions: row.permissions } });
  return row;
}

/** Ids that the key already holds are taken as they are, since their banks may have gone. */
export async function bankIds(ctx: Context, refs: string[], held: string[] = []): Promise<string[]> {
  const ids = new Set<string>();
  for (const ref of refs)
    ids.add(held.includes(ref) ? ref : (await openBank(ctx, ref, { access: "reader" })).bank.id);
  return [...ids];
}

export function refusePastExpiry(ctx: Context, { expires_at }: Powers): void {
  if (expires_at && expires_at <= ctx.now) {
    throw new CairnError("invalid_input", "expires_at is in the past. Choose a later time, or leave it out.");
  }
}

export const createKey = implement(contract.createKey, async (ctx, input) => {
  const account = accountOf(ctx.actor);
  const inherited = ctx.actor.key ?? NO_LIMITS;
  const powers: Powers = {
    permissions: [...new Set(input.permissions ?? KEY_ROLES[input.role])],
    banks: input.banks ? await bankIds(ctx, input.banks) : inherited.banks,
    user: input.user ?? inherited.user,
    tool_policy: input.tool_policy ?? inherited.tool_policy,
    protect_history: input.protect_history ?? inherited.protect_history,
    expires_at: input.expires_at ? new Date(input.expires_at) : inherited.expires_at,
  };
  refusePastExpiry(ctx, powers);
  const excess = ctx.actor.key && greaterPower(ctx.actor.key, powers);
  if (excess)
    throw new CairnError(
      "forbidden",
      `A key cannot make one stronger than itself, and this one would have ${excess}.`,
    );

  const secret = newSecret();
  const row = await insertKey(ctx, { ...powers, account_id: account.id, name: input.name }, secret);
  return { ...toApiKey(row, account.email), key: secret };
});
