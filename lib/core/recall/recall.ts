import { isWorthTelling } from "@/lib/contract/memory-block";
import * as contract from "@/lib/contract/recall";
import { recordRecall } from "@/lib/core/kernel/metrics";
import { implement } from "@/lib/core/kernel/request/implement";
import { assembleRecall } from "./assemble";
import { writeTrace } from "./traces/write-trace";

export const recall = implement(
  contract.recall,
  async (ctx, input) => {
    const startedAt = performance.now();
    const { reply, leftOut, search, ranking } = await assembleRecall(ctx, input);
    const { banks: _banks, query, ...request } = input;
    const trace_id = await writeTrace(ctx, {
      kind: "recall",
      banks: search.banks.map(({ bank }) => bank),
      query,
      request,
      primers: reply.primers,
      delivered: reply.results,
      leftOut,
      block: reply.block,
      notes: reply.notes,
      startedAt,
    });
    recordRecall(ctx.cairn, {
      empty: !reply.results.some(isWorthTelling),
      degraded: ranking.notes.length > 0,
      tokens: Buffer.byteLength(reply.block),
    });
    return { ...reply, trace_id };
  },
  { ignoresTraces: true },
);

export const previewRecall = implement(contract.previewRecall, async (ctx, input) => {
  const startedAt = performance.now();
  const { reply, leftOut, ranking } = await assembleRecall(ctx, input);
  return {
    ...reply,
    left_out: leftOut,
    examined: ranking.examined,
    duration_ms: performance.now() - startedAt,
  };
});
