import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

const SIGNALS: Record<string, { fill: string; meaning: string }> = {
  text: { fill: "bg-accent", meaning: "Words in common with the query; rare ones count more" },
  coverage: { fill: "bg-accent/70", meaning: "How many of the query's words it has" },
  substance: { fill: "bg-info/70", meaning: "A line of a conversation that is long or names something" },
  freshness: { fill: "bg-working/60", meaning: "It is recent, and the query is a whole prompt" },
  newer: { fill: "bg-working", meaning: "It probably replaces a memory that matches" },
  older: {
    fill: "bg-working",
    meaning: "It held before a memory that matches, and the query asks about the past",
  },
  repeats: { fill: "bg-muted", meaning: "A better result says the same" },
  phrase: { fill: "bg-accent/45", meaning: "The query's words appear in the same order" },
  date: { fill: "bg-working", meaning: "Its time is in or near a period that the query names" },
  neighbours: { fill: "bg-info", meaning: "The memories next to it in its document match" },
  document: { fill: "bg-violet/50", meaning: "Its document as a whole matches" },
  speaker: { fill: "bg-ink", meaning: "The query names who said it" },
  answer: { fill: "bg-info/40", meaning: "It reads like an answer, not a question" },
  semantic: { fill: "bg-violet", meaning: "Close to the query in meaning, by the embedding model" },
  rerank: { fill: "bg-contextual", meaning: "The reranking model's judgement" },
  mentioned_date: { fill: "bg-working", meaning: "It speaks of a time that the query names" },
  graph: { fill: "bg-warning", meaning: "It shares a name or a link with a top result" },
  recency: { fill: "bg-working", meaning: "It is the newer of two memories that state the same thing" },
  priority: { fill: "bg-muted", meaning: "Its priority, above or below 50" },
  tier: { fill: "bg-line-strong", meaning: "Its tier" },
};
const SMALLEST_SHOWN = 0.005;

function fillOf(name: string): string {
  return SIGNALS[name]?.fill ?? "bg-muted";
}

interface SignalSharesProps {
  signals: Record<string, number>;
  score: number;
  /** The best score in the list, which gets a full bar. */
  top: number;
}

/** A score as a bar divided among its signals, with each share in figures. */
export function SignalShares({ signals, score, top }: SignalSharesProps): ReactNode {
  const shares = Object.entries(signals)
    .filter(([, share]) => Math.abs(share) >= SMALLEST_SHOWN)
    .sort(([, a], [, b]) => b - a);
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs tabular-nums">
      <div aria-hidden className="h-1.5 w-32 shrink-0 overflow-hidden rounded-full bg-strong">
        <div className="flex h-full gap-px" style={{ width: `${(100 * score) / (top || 1)}%` }}>
          {shares.map(
            ([name, share]) =>
              share > 0 && <span key={name} className={fillOf(name)} style={{ flexGrow: 100 * share }} />,
          )}
        </div>
      </div>
      {shares.map(([name, share]) => (
        <span key={name} title={SIGNALS[name]?.meaning} className="flex items-center gap-1">
          <span aria-hidden className={cn("size-2 rounded-full", fillOf(name))} />
          {name.replace("_", " ")} {share.toFixed(2).replace("-", "−")}
        </span>
      ))}
    </div>
  );
}
