import { desc } from "drizzle-orm";
import * as contract from "@/lib/contract/traces";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { banks } from "@/lib/db/schema/banks";
import { traces } from "@/lib/db/schema/recall";
import { IS_ITS_BANK, tracesIn } from "./visible-traces";

const LATEST = 10_000;
const BOUNDS = [0, 256, 512, 1024, 2048, 4096, 8192, null];

export const summarizeTraces = implement(contract.summarizeTraces, async (ctx, input) => {
  const { delivered, block_bytes, duration_ms } = traces;
  const rows = await ctx.db
    .selectDistinctOn([traces.id], { delivered, block_bytes, duration_ms })
    .from(traces)
    .innerJoin(banks, IS_ITS_BANK)
    .where(await tracesIn(ctx, input.bank_id))
    .orderBy(desc(traces.id))
    .limit(input.bank_id ? firstRows(LATEST) : LATEST);

  const bounds = rows.map((row) => BOUNDS.find((bound) => bound === null || row.block_bytes <= bound));
  const durations = rows.map((row) => row.duration_ms).sort((a, b) => a - b);
  return {
    total: rows.length,
    empty: rows.filter((row) => row.delivered === 0).length,
    median_ms: durations[Math.floor(durations.length / 2)] ?? 0,
    block_sizes: BOUNDS.map((up_to_bytes) => ({
      up_to_bytes,
      count: bounds.filter((bound) => bound === up_to_bytes).length,
    })),
  };
});
