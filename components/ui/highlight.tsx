import type { ReactNode } from "react";

/** A pattern that finds any of `terms` literally, in any case. */
export function literalPattern(...terms: string[]): RegExp {
  const longestFirst = terms.toSorted((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map((term) => term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|"), "giu");
}

/** `text` with each occurrence of `term`, or of several, marked. */
export function Highlight({ text, term }: { text: string; term: string | readonly string[] }): ReactNode {
  const terms = [term].flat().filter(Boolean);
  if (terms.length === 0) return text;
  const parts: ReactNode[] = [];
  let end = 0;
  for (const match of text.matchAll(literalPattern(...terms))) {
    parts.push(text.slice(end, match.index), <mark key={match.index}>{match[0]}</mark>);
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}
