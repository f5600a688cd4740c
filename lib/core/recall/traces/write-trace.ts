import { v7 as uuidv7 } from "uuid";
import { authorOf } from "@/lib/core/kernel/access/actor";
import type { Context } from "@/lib/core/kernel/context/context";
import { isTransaction } from "@/lib/core/kernel/request/transaction";
import { storeTraces } from "./store-traces";
import { queueTrace } from "./trace-queue";
import type { RecordedTrace, TraceInput } from "./trace-rows";

/** Records a recall: in the operation's transaction if it has one, and otherwise after the reply. Gives the trace's id. */
export async function writeTrace(ctx: Context, input: TraceInput): Promise<string | null> {
  if (input.banks.length === 0) return null;
  const trace: RecordedTrace = {
    id: uuidv7(),
    at: ctx.now,
    accountId: ctx.actor.account?.id,
    author: authorOf(ctx.actor),
    surface: ctx.surface,
    runId: ctx.runId,
    durationMs: performance.now() - input.startedAt,
    ...input,
  };
  if (isTransaction(ctx.db)) {
    for (const { id } of input.banks) ctx.notices.add({ kind: "traces", bank: id });
    return (await storeTraces(ctx, [trace])).length === 0 ? trace.id : null;
  }
  await queueTrace(ctx.cairn, trace);
  return trace.id;
}
