import { eq } from "drizzle-orm";
import { repairText } from "@/lib/contract/json";
import { isUuid } from "@/lib/contract/schemas/common";
import type { Actor } from "@/lib/core/kernel/access/actor";
import type { OpenedBank } from "@/lib/core/kernel/access/bank-role";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { withContext } from "@/lib/core/kernel/request/scope";
import { banks } from "@/lib/db/schema/banks";

/**
 * The bank as this actor sees it. AgentPlaybooks clients tell a private playbook from a missing one, so unlike
 * everywhere else the two differ here, and only for someone who already holds the bank's unguessable id.
 */
export function reachBank(
  cairn: Cairn,
  caller: Caller,
  actor: Actor,
  ref: string,
): Promise<OpenedBank | "private" | "missing"> {
  return withContext(cairn, { ...caller, actor, operation: "bank.reach" }, "none", async (ctx) => {
    const opened = await findBank(ctx, repairText(ref), { access: "public" });
    if (opened) return opened.bank;
    const exists = isUuid(ref) && (await ctx.db.$count(banks, eq(banks.id, ref))) > 0;
    return exists ? "private" : "missing";
  });
}
