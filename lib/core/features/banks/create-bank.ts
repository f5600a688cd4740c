import * as contract from "@/lib/contract/banks";
import { CairnError } from "@/lib/contract/errors";
import { implement } from "@/lib/core/kernel/request/implement";
import { insertBank, mayCreateBank } from "@/lib/core/kernel/request/open-bank";
import { nameTaken, toBank } from "./present";
import { changeBank } from "./update-bank";

export const createBank = implement(contract.createBank, async (ctx, { name, ...details }) => {
  if (!mayCreateBank(ctx.actor, name)) {
    throw new CairnError(
      "forbidden",
      "This key is limited to some banks, so it cannot create another. Use a key without that limit.",
    );
  }
  const created = await insertBank(ctx, name);
  if (!created) throw nameTaken(name);
  return toBank(await changeBank(created, details));
});
