import { eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/keys";
import { newSecret, storedSecret } from "@/lib/core/kernel/access/secret";
import { implement } from "@/lib/core/kernel/request/implement";
import { apiKeys } from "@/lib/db/schema/keys";
import { toApiKey } from "./present";
import { lockKey, refuseEndedKey } from "./revoke-key";
import { greaterPower } from "./strength";

// The key keeps its id, so its past writes can still be found and rolled back.
export const rotateKey = implement(contract.rotateKey, async (ctx, { id }) => {
  const { key, email } = await lockKey(ctx, id, false);
  const excess = ctx.actor.key && greaterPower(ctx.actor.key, key);
  if (excess)
    throw new CairnError("forbidden", `A key cannot rotate a stronger one, and that one has ${excess}.`);
  refuseEndedKey(ctx, key);

  const secret = newSecret();
  const stored = storedSecret(secret);
  await ctx.db.update(apiKeys).set(stored).where(eq(apiKeys.id, id));
  ctx.record({ kind: "key.rotated", detail: { key_id: id } });
  return { ...toApiKey({ ...key, ...stored }, email), key: secret };
});
