import { setTimeout as sleep } from "node:timers/promises";
import type { Cairn } from "../context/cairn";
import { announce } from "../notices/announce";
import { QUEUE, queueOf } from "./boss";
import type { AnyJob } from "./define";
import { runJob, type TakenJob, takeJob } from "./run-job";

/** A job that waits on a model must not hold up the rest. */
const SLOTS = 4;
const SOONEST_POLL_MS = 25;
const IDLE_POLL_MS = 2_000;
const FINISH_MS = 3_000;
const ABORT_MS = 2_000;

/** Takes jobs from the queue and runs them, polling fast after a local write and slowly when idle. */
export class Worker {
  private readonly running = new Map<string, Promise<void>>();
  /** For each job key, its newest run here and whether that one is still waiting for an earlier twin. */
  private readonly newest = new Map<string, { done: Promise<void>; waiting: boolean }>();
  private readonly stopping = new AbortController();
  private isStopped = false;
  private pollMs = SOONEST_POLL_MS;
  private timer: NodeJS.Timeout | undefined;
  private polling: Promise<void> | undefined;

  constructor(
    private readonly cairn: Cairn,
    private readonly jobs: readonly AnyJob[],
  ) {}

  get runningIds(): string[] {
    return [...this.running.keys()];
  }

  wake(): void {
    const alreadySoon = this.timer && this.pollMs === SOONEST_POLL_MS;
    this.pollMs = SOONEST_POLL_MS;
    if (!this.polling && !alreadySoon) this.schedule();
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    await this.polling;
    await this.idleOrAfter(Math.min(FINISH_MS, (this.cairn.settings.shutdownSeconds * 1000) / 2));
    this.stopping.abort();
    // A job that ignores the signal loses its lease and runs again.
    await this.idleOrAfter(ABORT_MS);
  }

  private async idleOrAfter(ms: number): Promise<void> {
    const patience = new AbortController();
    await Promise.race([
      Promise.all(this.running.values()),
      sleep(ms, undefined, { signal: patience.signal }).catch(() => {}),
    ]);
    patience.abort();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.isStopped) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.pollMs = Math.min(this.pollMs * 2, IDLE_POLL_MS);
      this.polling = this.fillSlots().finally(() => {
        this.polling = undefined;
        this.schedule();
      });
    }, this.pollMs).unref();
  }

  private async fillSlots(): Promise<void> {
    try {
      while (this.running.size < SLOTS && !this.isStopped) {
        const taken = await takeJob(this.cairn);
        if (!taken) return;
        await this.start(taken);
      }
    } catch (err) {
      this.cairn.log.warn({ err }, "the job queue could not be read");
    }
  }

  /** Periodic jobs run every minute, and matter beyond the server's own pages only when they fail. */
  private announce({ data: { bank_id } }: TakenJob, hasFailed: boolean): void {
    announce(this.cairn, [{ kind: bank_id || hasFailed ? "jobs" : "server", bank: bank_id ?? undefined }]);
  }

  /** Identical jobs run one after another, and at most one waits. */
  private async start(taken: TakenJob): Promise<void> {
    const key = taken.singletonKey ?? taken.id;
    const twin = this.newest.get(key);
    if (twin?.waiting) {
      await queueOf(this.cairn).boss.deleteJob(QUEUE, taken.id);
      return;
    }
    const run = { waiting: true, done: twin?.done ?? Promise.resolve() };
    run.done = run.done
      .then(async () => {
        run.waiting = false;
        this.announce(taken, false);
        const hasSucceeded = await runJob(this.cairn, this.jobs, taken, this.stopping.signal);
        this.announce(taken, !hasSucceeded);
      })
      .catch((err) => this.cairn.log.warn({ err, job_id: taken.id }, "a job's outcome could not be saved"))
      .finally(() => {
        if (this.running.get(taken.id) === run.done) this.running.delete(taken.id);
        if (this.newest.get(key) === run) this.newest.delete(key);
        this.wake();
      });
    this.newest.set(key, run);
    this.running.set(taken.id, run.done);
  }
}
