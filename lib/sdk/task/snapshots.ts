import type { Client } from "@/lib/contract";
import { checkTaskTags } from "@/lib/contract/task-tags";
import { cutToBytes } from "@/lib/contract/utf8";
import { within } from "../within";
import type { ResolvedConfig } from "./config";
import type { MemoryFailure, MemoryStats, Snapshot, Task } from "./types";

const MOST_KEPT = 5_000;
// The server's default limit. A longer prompt recalls by its opening, which beats recalling nothing.
const QUERY_BYTES = 32 * 1024;

export const NO_RECALL: Snapshot = { status: "off", block: "", traceId: null };

interface Dependencies {
  client: Client;
  timeoutMs: number;
  fence?: string;
  stats: MemoryStats;
  report(failure: MemoryFailure): void;
}

/** What each task recalled, kept so that its retries see the same, even when that was a failure. */
export class Snapshots {
  readonly #taken = new Map<string, { runId: string; snapshot: Promise<Snapshot> }>();
  readonly #uses: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#uses = dependencies;
  }

  take(config: ResolvedConfig, task: Task): Promise<Snapshot> {
    if (config.recall === false && config.primers.length === 0) return Promise.resolve(NO_RECALL);
    const key = keyOf(config, task);
    const taken = this.#taken.get(key) ?? { runId: task.runId, snapshot: this.#fetch(config, task) };
    this.#taken.delete(key);
    this.#taken.set(key, taken);
    if (this.#taken.size > MOST_KEPT) this.#taken.delete(this.#taken.keys().next().value as string);
    return taken.snapshot;
  }

  release(config: ResolvedConfig, task: Task): void {
    this.#taken.delete(keyOf(config, task));
  }

  releaseRun(runId: string): void {
    for (const [key, taken] of this.#taken) if (taken.runId === runId) this.#taken.delete(key);
  }

  async #fetch(config: ResolvedConfig, task: Task): Promise<Snapshot> {
    const { client, timeoutMs, fence, stats, report } = this.#uses;
    const { runId, nodeId, iteration } = task;
    const asked = config.recall === "auto" ? task.prompt : config.recall;
    stats.recalls++;
    try {
      const { banks, primers, budget, maxTokens: max_tokens } = config;
      const query = asked ? cutToBytes(asked, QUERY_BYTES) : undefined;
      const request = { banks, primers, budget, max_tokens, fence, query, tags: checkTaskTags(config.tags) };
      const { block, trace_id } = await within("Recall", timeoutMs, (signal) =>
        client.recall(request, { signal, runId, retries: 0 }),
      );
      return { status: block === "" ? "empty" : "recalled", block, traceId: trace_id };
    } catch (thrown) {
      const error = thrown as Error;
      stats.recallFailures++;
      report({ stage: "recall", error, willRetry: false, runId, nodeId, iteration });
      return { status: "failed", block: "", traceId: null, error };
    }
  }
}

// The banks and tags are part of it, so that two users' tasks with the same ids never share a snapshot.
function keyOf({ banks, tags }: ResolvedConfig, { runId, nodeId, iteration = 0 }: Task): string {
  return JSON.stringify([runId, nodeId, iteration, banks, tags]);
}
