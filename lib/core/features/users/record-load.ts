import type { LeftOut } from "@/lib/contract/schemas/user";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { recordContext } from "@/lib/core/kernel/metrics";
import { commitWithoutSync } from "@/lib/core/kernel/request/transaction";
import type { TracedMemory } from "@/lib/core/recall/traces/trace-rows";
import { writeTrace } from "@/lib/core/recall/traces/write-trace";
import { addTraceStep } from "./trace";

/** Of a user with thousands of facts past the budget, a trace names this many. */
const TRACED_LEFT_OUT = 200;

interface Load {
  userCtx: BankContext;
  sessionCtx: BankContext | null;
  facts: { id: string; bank_id: string; version: number }[];
  leftOut: LeftOut[];
  block: string;
  query: string | undefined;
  notes: string[];
  request: object;
  startedAt: number;
}

/** Writes the recall's trace, and a step in the session's that points to it. Gives the trace's id. */
export async function recordLoad({
  userCtx,
  sessionCtx,
  facts,
  leftOut,
  ...trace
}: Load): Promise<string | null> {
  const reasons = new Map(leftOut.map(({ id, reason }) => [id, reason]));
  const traced = facts.map(({ id, bank_id, version }): TracedMemory => {
    const reason = reasons.get(id);
    return { id, bank_id, version, outcome: reason === "budget" ? "cut" : (reason ?? "kept") };
  });
  const delivered = traced.filter(({ id }) => !reasons.has(id));
  const trace_id = await writeTrace(userCtx, {
    ...trace,
    kind: "context",
    banks: sessionCtx ? [userCtx.bank, sessionCtx.bank] : [userCtx.bank],
    delivered,
    leftOut: traced.filter(({ id }) => reasons.has(id)).slice(0, TRACED_LEFT_OUT),
  });
  await addTraceStep(sessionCtx ?? userCtx, {
    type: "recall",
    outcome: "loaded",
    trace_id,
    included: delivered.length,
    left_out: leftOut.length,
  });
  await commitWithoutSync(userCtx.db);
  recordContext(userCtx.cairn, Buffer.byteLength(trace.block));
  return trace_id;
}
