import type { ModelState } from "@/lib/contract/schemas/model";
import { describeModelFailure } from "./model-error";

export interface Download {
  file: string;
  received_bytes: number;
  total_bytes: number | null;
}

/** What this process last saw of a model. */
export interface Health {
  state: ModelState;
  problem: string | null;
  download: Download | null;
}

export function newHealth(): Health {
  return { state: "idle", problem: null, download: null };
}

export function setState(health: Health, state: ModelState, details: Partial<Health> = {}): void {
  Object.assign(health, newHealth(), { state }, details);
}

/** Records how a call to a service ended. A call that its caller gave up on says nothing about the service. */
export async function watched<T>(health: Health, call: Promise<T>, signal?: AbortSignal): Promise<T> {
  try {
    const result = await call;
    setState(health, "ready");
    return result;
  } catch (error) {
    if (!signal?.aborted) setState(health, "failed", { problem: describeModelFailure(error) });
    throw error;
  }
}
