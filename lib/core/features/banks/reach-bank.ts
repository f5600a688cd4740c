import { eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { repairText } from "@/lib/contract/json";
import { isUuid } from "@/lib/contract/schemas/common";
import type { Actor } from "@/lib/core/kernel/access/actor";
import type { OpenedBank } from "@/lib/core/kernel/access/bank-role";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { findNearBank } from "@/lib/core/kernel/request/near-bank";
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

/** For a name that a model or a person has typed, where a first write would otherwise make a bank that nothing reads. */
export function refuseMistypedBank(cairn: Cairn, caller: Caller, actor: Actor, ref: string): Promise<void> {
  return withContext(cairn, { ...caller, actor, operation: "bank.reach" }, "none", async (ctx) => {
    const name = repairText(ref);
    const near = (await findBank(ctx, name, { access: "public" }))
      ? undefined
      : await findNearBank(ctx, name);
    if (!near) return;
    throw new CairnError(
      "not_found",
      `There is no bank named ${JSON.stringify(name)}, so nothing was done. ${near.question} A new bank with so similar a name must first be created by a person.`,
      { missing: "bank", near: near.ref },
    );
  });
}
