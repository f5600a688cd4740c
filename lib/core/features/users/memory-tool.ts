import { z } from "zod";
import type { Output } from "@/lib/contract/declare";
import { CairnError } from "@/lib/contract/errors";
import { repairText } from "@/lib/contract/json";
import { FactScope, ToolOp } from "@/lib/contract/schemas/memory-tool";
import { SessionName, type ToolOutcome, UserName } from "@/lib/contract/schemas/user";
import * as contract from "@/lib/contract/users";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { policyHolds } from "@/lib/core/memory/gate/tool-rule";
import { writeMemories } from "@/lib/core/memory/write/write";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { ensureUserBank, findSessionBank, findUserBank, sessionNotFound, TO_WRITE } from "./banks";
import { toFact } from "./facts";
import { type Plan, planToolCall } from "./plan-tool-call";
import { followToolCall } from "./statements/follow-tool-call";
import { addTraceStep } from "./trace";

const MESSAGES: Record<ToolOutcome, string> = {
  recorded: "Recorded.",
  replaced: "Recorded. It replaces what this key held before.",
  unchanged: "This is already remembered, so nothing changed.",
  updated: "Updated.",
  forgotten: "Forgotten.",
  held: "Not changed yet: this waits in the review inbox for a person. Do not send it again.",
};

interface Applied {
  outcome: ToolOutcome;
  memory?: MemoryRow;
  proposalId?: string;
}

export const callMemoryTool = implement(
  contract.callMemoryTool,
  async (ctx, { user, session, ...call }): Promise<Output<typeof contract.callMemoryTool>> => {
    const { op, scope } = call;
    const userCtx = await ensureUserBank(ctx, user);
    const needsReview = policyHolds(userCtx, [op]);

    const sessionCtx = session ? await findSessionBank(userCtx, session, TO_WRITE) : null;
    const target = scope === "user" ? userCtx : sessionCtx;
    if (!target && session) throw sessionNotFound(session);
    if (!target)
      throw new CairnError(
        "invalid_input",
        'session is required for scope "context". Without one, use scope "user".',
        { fields: ["session"] },
      );

    const plan = await planToolCall(target, call);
    const { outcome, memory, proposalId = null } = await apply(target, plan, needsReview);
    const copies =
      memory && outcome !== "unchanged"
        ? await followToolCall({ op, userCtx, sessionCtx, before: plan.current, after: memory })
        : 0;
    await addTraceStep(sessionCtx ?? userCtx, {
      type: "tool_call",
      op,
      scope,
      outcome,
      memory_id: memory?.id,
      version: memory?.version,
      proposal_id: proposalId,
    });

    // Repeating a sensitive fact's words does not earn the right to read the rest of it.
    const shown =
      memory && (outcome !== "unchanged" || !memory.is_sensitive || can(ctx.actor, "memory:sensitive"));
    const fact = shown ? toFact(memory, user, target.bank.session_name) : null;
    return {
      op,
      scope,
      outcome,
      message: MESSAGES[outcome] + (op === "forget" && copies > 0 ? " So is what else said the same." : ""),
      id: fact?.id ?? null,
      fact,
      proposal_id: proposalId,
    };
  },
  { onRefusal: traceRefusal },
);

async function apply(ctx: BankContext, plan: Plan, needsReview: boolean): Promise<Applied> {
  if (plan.outcome === "unchanged") return { outcome: "unchanged", memory: plan.current };
  const { memories, held } = await writeMemories(ctx, [plan.write], {
    hold: needsReview ? "always" : "review",
  });
  return held[0]
    ? { outcome: "held", proposalId: held[0].proposal_id }
    : { outcome: plan.outcome, memory: memories[0] };
}

/** As much of a refused call as can be understood. */
const RefusedCall = z.object({
  user: UserName.transform(repairText),
  session: SessionName.transform(repairText).nullable().catch(null),
  op: ToolOp.nullable().catch(null),
  scope: FactScope.nullable().catch(null),
});

async function traceRefusal(ctx: Context, input: unknown, error: CairnError): Promise<void> {
  const { data: call } = RefusedCall.safeParse(input);
  const userCtx = call && (await findUserBank(ctx, call.user, TO_WRITE));
  if (!call || !userCtx) return;
  const sessionCtx = call.session === null ? null : await findSessionBank(userCtx, call.session, TO_WRITE);
  await addTraceStep(sessionCtx ?? userCtx, {
    type: "tool_call",
    op: call.op,
    scope: call.scope,
    outcome: "refused",
    code: error.code,
  });
}
