import { CairnError } from "@/lib/contract/errors";
import { accountOf, isLimited } from "@/lib/core/kernel/access/actor";
import type { Context } from "@/lib/core/kernel/context/context";
import { lockAccounts, requireAccountRow } from "./rows";

/** An account has no limits, so a limited key that could make one would step outside its own. */
export function refuseLimitedKey(ctx: Context): void {
  if (!isLimited(ctx.actor)) return;
  throw new CairnError(
    "forbidden",
    "A key limited to banks or a user cannot manage accounts. Use one with no such limit.",
  );
}

/** Takes the accounts' lock, then checks that the actor was not demoted while waiting for it. */
export async function beginAdministering(ctx: Context): Promise<void> {
  refuseLimitedKey(ctx);
  await lockAccounts(ctx.db);
  const self = await requireAccountRow(ctx.db, accountOf(ctx.actor).id);
  if (self.role !== "admin" || self.disabled_at)
    throw new CairnError("forbidden", "Only an admin can do this.");
}
