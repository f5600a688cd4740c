import { setImmediate } from "node:timers/promises";

const SLICE_MS = 10;

/** Lets a long scan share the event loop: `if (pacer.isDue) await pacer.pause()`. */
export class Pacer {
  private resumedAt = performance.now();

  get isDue(): boolean {
    return performance.now() - this.resumedAt > SLICE_MS;
  }

  async pause(): Promise<void> {
    await setImmediate();
    this.resumedAt = performance.now();
  }
}
