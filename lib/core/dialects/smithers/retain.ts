import * as contract from "@/lib/contract/recall";
import { taskDigest } from "@/lib/contract/task-digest";
import { appendToRun } from "@/lib/core/features/runs/append-to-run";
import { implement } from "@/lib/core/kernel/request/implement";

export const retain = implement(contract.retain, (ctx, input) =>
  appendToRun(ctx, {
    banks: input.banks,
    text: taskDigest(input.node, input.output),
    tags: { configured: input.tags, tool: [] },
    automaticTags: ["source:run"],
    runId: input.run_id,
    node: input.node,
    iteration: input.iteration,
    context: input.context ?? `Successful Smithers task output from ${input.node}`,
    isRepeatable: true,
  }),
);
