import * as contract from "@/lib/contract/recall";
import { withoutQuotedBlocks } from "@/lib/contract/task-digest";
import { implement } from "@/lib/core/kernel/request/implement";
import { appendToRun } from "./append-to-run";

export const remember = implement(contract.remember, (ctx, input) =>
  appendToRun(ctx, {
    banks: input.banks,
    text: withoutQuotedBlocks(input.content).trim(),
    tags: { configured: input.tags, tool: input.tool_tags },
    runId: input.run_id,
    node: input.node,
    iteration: input.iteration,
    context:
      input.context ?? (input.node ? `Smithers memory tool write from ${input.node}` : "Memory tool write"),
    idempotencyKey: input.idempotency_key,
    isRepeatable: input.idempotency_key !== undefined,
  }),
);
