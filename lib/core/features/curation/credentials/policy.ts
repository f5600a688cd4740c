import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/health";
import { implement } from "@/lib/core/kernel/request/implement";
import { credentialPolicyOf } from "@/lib/core/memory/gate/screen";
import { credentialPolicies } from "@/lib/db/schema/health";

export const getCredentialPolicy = implement(contract.getCredentialPolicy, async (ctx) => ({
  policy: await credentialPolicyOf(ctx),
}));

export const setCredentialPolicy = implement(contract.setCredentialPolicy, async (ctx, { policy }) => {
  if (ctx.bank.parent_id) {
    throw new CairnError("invalid_input", "A session follows its user's policy. Set it on the user's bank.");
  }
  await ctx.db
    .insert(credentialPolicies)
    .values({ bank_id: ctx.bank.id, policy })
    .onConflictDoUpdate({ target: credentialPolicies.bank_id, set: { policy } });
  ctx.record({ kind: "bank.updated", detail: { fields: ["credential_policy"], policy } });
  return { policy };
});
