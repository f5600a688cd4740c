import { setImmediate as nextTurn } from "node:timers/promises";

const STRETCH_MS = 20;
let breathedAt = 0;

/** Await it in a long loop, so that other requests are answered meanwhile. It pauses only now and then. */
export async function breathe(): Promise<void> {
  if (performance.now() - breathedAt < STRETCH_MS) return;
  await nextTurn();
  breathedAt = performance.now();
}
