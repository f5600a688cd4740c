import { setImmediate } from "node:timers/promises";
import { refuseIfLeft, type Waiter } from "./request/lock-wait";

/** A write waits this long at each of its statements. */
const SLICE_MS = 1;

/** Lets a long scan share the event loop: `if (pacer.isDue) await pacer.pause()`. */
export class Pacer {
  private resumedAt = performance.now();

  /** Given a request, a pause ends the scan if nobody waits for it any more. */
  constructor(private readonly waiter: Waiter = {}) {}

  get isDue(): boolean {
    return performance.now() - this.resumedAt > SLICE_MS;
  }

  async pause(): Promise<void> {
    await setImmediate();
    refuseIfLeft(this.waiter);
    this.resumedAt = performance.now();
  }
}
