import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/keys";
import { implement } from "@/lib/core/kernel/request/implement";
import { type ApiKeyRow, apiKeys } from "@/lib/db/schema/keys";
import { bankIds, refusePastExpiry } from "./create-key";
import { toApiKey } from "./present";
import { lockKey, refuseEndedKey } from "./revoke-key";
import { greaterPower, type Powers, widerReach } from "./strength";

/** A key may tighten any key that it could revoke. It loosens one only into a key that it could have created. */
function refuseExcess(own: Powers, before: Powers, after: Powers): void {
  const beyond = widerReach(own, before);
  if (beyond)
    throw new CairnError("forbidden", `A key cannot change a stronger one, and that one has ${beyond}.`);
  const excess = greaterPower(before, after) && greaterPower(own, after);
  if (excess) {
    throw new CairnError(
      "forbidden",
      `A key cannot make one stronger than itself, and this one would have ${excess}. Change it in the dashboard.`,
    );
  }
}

export const updateKey = implement(contract.updateKey, async (ctx, input) => {
  const { key, email } = await lockKey(ctx, input.id, false);
  const { user = key.user, expires_at = key.expires_at, banks } = input;
  const {
    record = key.tool_policy.record,
    update = key.tool_policy.update,
    forget = key.tool_policy.forget,
  } = input.tool_policy ?? {};
  const settings = {
    name: input.name ?? key.name,
    permissions: [...new Set(input.permissions ?? key.permissions)],
    banks: banks === undefined ? key.banks : banks && (await bankIds(ctx, banks, key.banks ?? [])),
    user,
    tool_policy: { record, update, forget },
    protect_history: input.protect_history ?? key.protect_history,
    expires_at: expires_at === null ? null : new Date(expires_at),
  } satisfies Partial<ApiKeyRow>;
  // The locked row is newer than what the request was authenticated with.
  if (ctx.actor.key) refuseExcess(ctx.actor.key.id === key.id ? key : ctx.actor.key, key, settings);
  refuseEndedKey(ctx, key);
  refusePastExpiry(ctx, settings);

  const fields = Object.keys(settings) as (keyof typeof settings)[];
  const changed = fields.filter((field) => !isDeepStrictEqual(settings[field], key[field]));
  if (changed.length > 0) {
    await ctx.db.update(apiKeys).set(settings).where(eq(apiKeys.id, key.id));
    ctx.pendingEvents.push({
      bank_id: null,
      at: ctx.now,
      kind: "key.updated",
      detail: { key_id: key.id, changed },
    });
  }
  return toApiKey({ ...key, ...settings }, email);
});
