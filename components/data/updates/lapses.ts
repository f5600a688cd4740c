import type { OutputOf } from "@/lib/contract";

/** Allows for a browser's clock that is a little ahead. */
const MARGIN_MS = 1_000;
const LONGEST_MS = 3_600_000;

/** A claim runs out with no write, so no update tells of it. Gives the time until the next one in this reply does. */
export function untilNextLapse(name: string, reply: unknown): number | false {
  if (name !== "getTaskGraph" || !reply) return false;
  const waits = (reply as OutputOf<"getTaskGraph">).tasks
    .map(({ lease_expires_at }) => Date.parse(lease_expires_at ?? "") + MARGIN_MS - Date.now())
    .filter((wait) => wait > 0);
  return waits.length > 0 && Math.min(...waits, LONGEST_MS);
}
