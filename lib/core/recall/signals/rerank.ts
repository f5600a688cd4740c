import type { Reranker } from "@/lib/core/kernel/models/reranker";
import type { Candidate, Signal } from "./candidate";

const RERANKED = 30;
/**
 * Of the best score so far. The model has the last word on texts that stand alone. In a conversation the other
 * signals know of dates, speakers and neighbours, which it cannot see.
 */
const WEIGHT = { alone: 2, inConversation: 0.35 };
const CONTEXT_CHARS = 160;
const TEXT_CHARS = 1500;

function isConversational(candidate: Candidate): boolean {
  return candidate.contextNeed > 0.5;
}

/** A line of a conversation is read after the end of the line before it, which is often its question. */
function readInContext(candidate: Candidate, candidates: readonly Candidate[]): string {
  const { bankId, documentId, position, text } = candidate;
  const previous =
    position !== null && isConversational(candidate)
      ? candidates.find(
          (other) =>
            other.position === position - 1 && other.documentId === documentId && other.bankId === bankId,
        )
      : undefined;
  const context = previous ? `${previous.text.slice(-CONTEXT_CHARS)}\n` : "";
  return (context + text.slice(0, TEXT_CHARS)).toWellFormed();
}

/** A cross-encoder reads the query with each of the best results. Its share only adds, so they stay above the rest. */
export async function rerank(
  reranker: Reranker,
  query: string,
  ranked: readonly Candidate[],
  spentMs: number,
): Promise<Signal> {
  const best = ranked.slice(0, RERANKED);
  const scores = await reranker.score(
    query,
    best.map((candidate) => readInContext(candidate, ranked)),
    spentMs,
  );
  const lowest = Math.min(...scores);
  const weight =
    best.filter(isConversational).length > best.length / 2 ? WEIGHT.inConversation : WEIGHT.alone;
  const scale = (weight * (best[0]?.score ?? 0)) / (Math.max(...scores) - lowest || 1);
  const shares = new Map(
    best.map((candidate, index) => [candidate, scale * ((scores[index] ?? lowest) - lowest)]),
  );
  return { name: "rerank", prepare: () => (candidate) => shares.get(candidate) ?? 0 };
}
