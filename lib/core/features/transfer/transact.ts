import type { Rule } from "@/lib/contract/declare";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { Context } from "@/lib/core/kernel/context/context";
import { authenticate } from "@/lib/core/kernel/request/authenticate";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import { authorize, withContext } from "@/lib/core/kernel/request/scope";
import type { TransactionMode } from "@/lib/core/kernel/request/transaction";
import { tracesStored } from "@/lib/core/recall/traces/trace-queue";

/** The runner's checks and transaction, for work whose input or output is a stream. */
export async function transact<T>(
  cairn: Cairn,
  caller: Caller,
  rule: Rule & { name: string; transaction?: TransactionMode },
  work: (ctx: Context) => Promise<T>,
): Promise<T> {
  try {
    const actor = caller.actor ?? (await authenticate(cairn, caller.credential));
    authorize(actor, rule);
    await tracesStored(cairn);
    return await withContext(
      cairn,
      { ...caller, actor, operation: rule.name },
      rule.transaction ?? "atomic",
      work,
    );
  } catch (error) {
    throw asCairnError(cairn, error, { operation: rule.name, request_id: caller.requestId });
  }
}
