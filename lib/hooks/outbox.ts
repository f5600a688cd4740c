// A write is put on disk before it is sent, and removed once the server has it. The server knows one that comes twice.
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { InputOf } from "@/lib/contract";
import { CAPTURE_DAYS } from "@/lib/contract/capture";
import type { Link } from "./connections";
import { jsonFilesIn, readJson, removeOlderThan, writeText } from "./files";
import { type Post, post, ServerProblem } from "./server";

export type Unsent = { turn: Omit<InputOf<"captureTurn">, "bank"> } | { call: Post };

const outboxOf = (link: Link): string => join(link.folder, "outbox");
let count = 0;

export function queue(link: Link, unsent: Unsent): void {
  writeText(join(outboxOf(link), `${Date.now()}-${process.pid}-${count++}.json`), JSON.stringify(unsent));
}

export function countUnsent(link: Link): number {
  return jsonFilesIn(outboxOf(link)).length;
}

export function pruneOutbox(link: Link): void {
  removeOlderThan(CAPTURE_DAYS, outboxOf(link));
}

/** A turn that waited while capture was switched off is not sent. */
function toPost({ captureBank }: Link, unsent: Unsent): Post | undefined {
  if ("call" in unsent) return unsent.call;
  return captureBank && { path: `/api/v1/banks/${captureBank.id}/turns`, body: JSON.stringify(unsent.turn) };
}

/** Sends what waits, oldest first, and starts on nothing after `stopAt`. */
export async function sendUnsent(link: Link, stopAt: number, deadline: number): Promise<void> {
  for (const path of jsonFilesIn(outboxOf(link))) {
    const unsent = readJson<Unsent>(path);
    const request = unsent && toPost(link, unsent);
    try {
      if (request) await post(link, request, deadline);
    } catch (error) {
      // What the server can never take must not hold up the rest.
      if (!(error instanceof ServerProblem && error.trouble === "invalid")) throw error;
    }
    rmSync(path, { force: true });
    if (Date.now() > stopAt) return;
  }
}
