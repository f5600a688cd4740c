import { join } from "node:path";
import type { Link } from "./connections";
import { jsonFilesIn, readJson, removeOlderThan, writeText } from "./files";

const KEPT_DAYS = 30;

/** What one hook leaves for the next. */
export interface Conversation {
  /** The client's own id for it, which is also its run's. */
  id: string;
  /** The checkout and the client's process that it last ran in, and when. */
  root?: string;
  pid?: number;
  activeAt?: number;
  /** The memories that are in the model's context. */
  given: string[];
  /** When its context was last emptied. The model no longer sees the turns before that. */
  compactedAt?: string;
  /** The next prompt brings what the start could not. */
  owesOpening?: boolean;
  /** The latest turn. Its prompt is kept only until its answer comes. */
  turn?: { at: string; prompt?: string };
  /** The person has been told of the present trouble with the server. */
  isTold?: boolean;
  slowUntil?: number;
  transcriptBytes?: number;
}

const folderOf = (link: Link): string => join(link.folder, "conversations");
const pathOf = (link: Link, id: string): string => join(folderOf(link), `${encodeURIComponent(id)}.json`);

export function loadConversation(link: Link, id: string): Conversation {
  return readJson(pathOf(link, id)) ?? { id, given: [] };
}

export function saveConversation(link: Link, conversation: Conversation): void {
  writeText(pathOf(link, conversation.id), JSON.stringify(conversation));
}

export function pruneConversations(link: Link): void {
  removeOlderThan(KEPT_DAYS, folderOf(link));
}

/** The conversation that a client's process last worked in, or else the latest one in this checkout. */
export function activeConversation(link: Link, pid: number): Conversation | undefined {
  const latestFirst = jsonFilesIn(folderOf(link))
    .flatMap((path) => readJson<Conversation>(path) ?? [])
    .sort((a, b) => (b.activeAt ?? 0) - (a.activeAt ?? 0));
  return (
    latestFirst.find((one) => one.pid === pid) ?? latestFirst.find(({ root }) => root === link.checkout.root)
  );
}
