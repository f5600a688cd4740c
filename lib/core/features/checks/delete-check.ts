import { and, eq } from "drizzle-orm";
import * as contract from "@/lib/contract/checks";
import { CairnError } from "@/lib/contract/errors";
import { implement } from "@/lib/core/kernel/request/implement";
import { discardSetAside, putAside } from "@/lib/core/memory/history/set-aside";
import type { PartChange } from "@/lib/db/schema/events";
import { checks } from "@/lib/db/schema/recall";
import { checkContents } from "./check-contents";

export const deleteCheck = implement(contract.deleteCheck, async (ctx, { id }) => {
  const [check] = await ctx.db
    .delete(checks)
    .where(and(eq(checks.bank_id, ctx.bank.id), eq(checks.id, id)))
    .returning();
  if (!check) throw new CairnError("not_found", `This bank has no check ${id}. It may have been deleted.`);
  const parts: PartChange[] = [];
  // The dashboard deletes a check without asking, and offers Undo.
  if (ctx.actor.key?.protect_history || ctx.surface === "dashboard") {
    parts.push({
      kind: "check",
      id: check.id,
      before: await putAside(ctx, "check", id, checkContents(check)),
      after: null,
    });
  } else await discardSetAside(ctx, "check", id);
  ctx.record({ detail: { check_id: id, parts } });
  return { success: true as const };
});
