import { and, eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/keys";
import { accountOf, isLimited } from "@/lib/core/kernel/access/actor";
import { implement } from "@/lib/core/kernel/request/implement";
import { apiKeys } from "@/lib/db/schema/keys";
import { toApiKey } from "./present";
import { widerReach } from "./strength";

export const getKey = implement(contract.getKey, async (ctx, { id }) => {
  const account = accountOf(ctx.actor);
  const [key] = await ctx.db
    .select()
    .from(apiKeys)
    .where(and(eq(apiKeys.id, id), eq(apiKeys.account_id, account.id)));
  // As in the list, a limited key must not learn of banks and users that it cannot reach.
  const own = isLimited(ctx.actor) ? ctx.actor.key : undefined;
  if (!key || (own && widerReach(own, key)))
    throw new CairnError("not_found", "You have no key with that id. List your keys to find it.");
  return toApiKey(key, account.email);
});
