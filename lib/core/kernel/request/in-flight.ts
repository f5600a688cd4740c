import { type Cairn, resource } from "../context/cairn";

/** With this many operations under way, callers are waiting for each other. */
const BUSY_FROM = 16;

function counterOf(cairn: Cairn): { count: number } {
  return resource(cairn, "in-flight", () => ({ count: 0 }));
}

/** Counts an operation as under way, until the function that this returns is called. */
export function beginOperation(cairn: Cairn): () => void {
  const counter = counterOf(cairn);
  counter.count++;
  return () => void counter.count--;
}

export function isBusy(cairn: Cairn): boolean {
  return counterOf(cairn).count >= BUSY_FROM;
}
