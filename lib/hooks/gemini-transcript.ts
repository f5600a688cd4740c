import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { Conversation } from "./conversation";

/** How the summary that replaces a compressed history starts. */
const SUMMARY = /"text":"(?:\\n|\s|```\w*)*<(?:scratchpad|state_snapshot)>/;
const MOST_BYTES = 8 * 1024 * 1024;

/** Gemini tells no hook when it has compressed by itself, so this reads what its transcript gained since the last look. */
export function wasCompressed(conversation: Conversation, transcript: string): boolean {
  const size = statSync(transcript, { throwIfNoEntry: false })?.size ?? 0;
  const from = Math.max(conversation.transcriptBytes ?? size, size - MOST_BYTES);
  conversation.transcriptBytes = size;
  if (from >= size) return false;
  const added = Buffer.alloc(size - from);
  const file = openSync(transcript, "r");
  readSync(file, added, 0, added.length, from);
  closeSync(file);
  return SUMMARY.test(added.toString("latin1"));
}
