import { and, desc, eq, lt, type SQL } from "drizzle-orm";
import type { Output, ParsedInput } from "@/lib/contract/declare";
import * as contract from "@/lib/contract/keys";
import { Id } from "@/lib/contract/schemas/common";
import { accountOf, isLimited } from "@/lib/core/kernel/access/actor";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { accounts } from "@/lib/db/schema/accounts";
import { apiKeys } from "@/lib/db/schema/keys";
import { refuseLimitedKey } from "../administer";
import { toApiKey } from "./present";
import { widerReach } from "./strength";

type List = typeof contract.listKeys;

async function pageOfKeys(
  ctx: Context,
  { limit, cursor }: ParsedInput<List>,
  owner?: SQL,
): Promise<Output<List>> {
  const before = readCursor(cursor, Id);
  const found = await ctx.db
    .select({ key: apiKeys, email: accounts.email })
    .from(apiKeys)
    .innerJoin(accounts, eq(accounts.id, apiKeys.account_id))
    .where(and(owner, before ? lt(apiKeys.id, before) : undefined))
    .orderBy(desc(apiKeys.id))
    .limit(limit + 1);
  const { rows, next_cursor } = toPage(found, limit, ({ key }) => key.id);
  // Other keys name banks and users that a limited key must not learn of.
  const own = isLimited(ctx.actor) ? ctx.actor.key : undefined;
  const shown = rows.filter(({ key }) => !own || !widerReach(own, key));
  return { keys: shown.map(({ key, email }) => toApiKey(key, email)), next_cursor };
}

export const listKeys = implement(contract.listKeys, (ctx, input) =>
  pageOfKeys(ctx, input, eq(apiKeys.account_id, accountOf(ctx.actor).id)),
);

export const listAllKeys = implement(contract.listAllKeys, (ctx, input) => {
  refuseLimitedKey(ctx);
  return pageOfKeys(ctx, input);
});
