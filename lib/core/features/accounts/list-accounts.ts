import { gt } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/accounts";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { accounts } from "@/lib/db/schema/accounts";
import { refuseLimitedKey } from "./administer";
import { toAccount } from "./rows";

export const listAccounts = implement(contract.listAccounts, async (ctx, { limit, cursor }) => {
  refuseLimitedKey(ctx);
  const after = readCursor(cursor, z.string());
  const found = await ctx.db
    .select()
    .from(accounts)
    .where(after === undefined ? undefined : gt(accounts.email, after))
    .orderBy(accounts.email)
    .limit(limit + 1);
  const { rows, next_cursor } = toPage(found, limit, ({ email }) => email);
  return { accounts: rows.map(toAccount), next_cursor };
});
