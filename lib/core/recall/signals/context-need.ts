import { runDocumentId } from "@/lib/contract/task-digest";
import type { Candidate } from "./candidate";

const SHORT_LENGTH = 60;
/** The lines of a list or a file may have nothing to do with each other, unlike the turns of a conversation. */
const OUTSIDE_CONVERSATION = 0.25;
const SOUNDS_SPOKEN = /\b(?:I|[Mm]y|[Ww]e)\b|[?？](?:\s|$)/;

function soundsSpoken({ speaker, text }: Candidate): boolean {
  return speaker !== undefined || SOUNDS_SPOKEN.test(text);
}

/** A run's document only collects what was saved piece by piece, each to make sense alone. */
export function standsAlone(documentId: string | null): boolean {
  return documentId === null || documentId.startsWith(runDocumentId(""));
}

/** Sets how much each memory leans on its document: near 1 for a line of a conversation, near 0 for a page. */
export function assessContextNeed(documents: readonly Candidate[][]): void {
  for (const members of documents) {
    if (standsAlone(members[0]?.documentId ?? null)) continue;
    const spoken = members.filter(soundsSpoken);
    const trust = spoken.length >= members.length / 2 ? 1 : OUTSIDE_CONVERSATION;
    for (const member of members) member.contextNeed = trust / (1 + (member.length / SHORT_LENGTH) ** 2);
  }
}
