import type { JsonObject } from "@/lib/contract/json";
import type { Context, EventInput } from "@/lib/core/kernel/context/context";

/** An event belongs to the run that its write names, and also to the run that the whole request is part of. */
export function inRun(
  ctx: Context,
  named: string | null | undefined,
  detail?: JsonObject,
): Pick<EventInput, "run_id" | "detail"> {
  const isNested = named && ctx.runId && named !== ctx.runId;
  return { run_id: named, detail: isNested ? { ...detail, outer_run_id: ctx.runId } : detail };
}
