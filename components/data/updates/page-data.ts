import { hashKey } from "@tanstack/react-query";
import type { Result } from "@/lib/contract/errors";

/** The first screen asks well within this time. What it has not asked for by then is dropped. */
const KEPT_MS = 3_000;

/** What the server read for a page while it rendered it. */
export interface PageData {
  id: string;
  /** It is current up to this turn. */
  turn: number;
  /** A list of `[name, input, output]` as JSON text, which carries any stored value unchanged. */
  replies: string;
}

const replies = new Map<string, unknown>();
const offered = new Set<string>();
let lastChangeTurn = 0;

export function offerPrefetched({ id, turn, replies: text }: PageData): void {
  // Back and Forward bring the same data again, which may since have been deleted.
  if (offered.has(id)) return;
  offered.add(id);
  if (turn < lastChangeTurn) return;
  for (const [name, input, output] of JSON.parse(text)) {
    const key = hashKey([name, input]);
    replies.set(key, output);
    setTimeout(() => replies.get(key) === output && replies.delete(key), KEPT_MS);
  }
}

/** Answers a read from what came with the page, once. */
export function takePrefetched(name: string, input: unknown): Result<unknown> | undefined {
  const key = hashKey([name, input]);
  const data = replies.get(key);
  return replies.delete(key) ? { ok: true, data } : undefined;
}

/** After a change, neither what is here nor a page that was rendered before that turn can be trusted. */
export function outdatePrefetched(turn = lastChangeTurn): void {
  replies.clear();
  lastChangeTurn = turn;
}
