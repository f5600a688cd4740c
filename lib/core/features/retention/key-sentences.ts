import type { Json } from "@/lib/contract/json";
import { isSummary, messageText } from "@/lib/contract/summaries";
import { termsOf } from "@/lib/core/kernel/text/tokenize";

const SUMMARY_CHARACTERS = 2_000;
const SENTENCE_CHARACTERS = 400;
const CANDIDATES = 2_000;
const WINDOW = 2_000;

/** Words that mark what a summary is asked to keep: preferences, decisions, constraints and open tasks. */
const CUE =
  /\b(prefer\w*|likes?|loves?|hates?|always|never|must|allerg\w*|decid\w*|decision|agreed?|chose|will|needs?|todo|deadline|due|remember)\b/i;

const sentenceBreaks = new Intl.Segmenter("en", { granularity: "sentence" });

interface Message {
  role: string;
  content: Json;
}

interface Sentence {
  line: string;
  terms: string[];
  emphasis: number;
}

/**
 * A summary without a model: whole sentences, in their order. Each pick is the one that adds the most
 * new words for its length, so a point that was made twice is kept once.
 */
export function pickKeySentences(messages: readonly Message[]): string {
  const sentences = candidatesIn(messages);
  const uses = new Map<string, number>();
  for (const term of sentences.flatMap(({ terms }) => terms)) uses.set(term, (uses.get(term) ?? 0) + 1);

  const worth = ({ terms, emphasis }: Sentence): number =>
    (emphasis * terms.reduce((sum, term) => sum + Math.log1p(uses.get(term) ?? 0), 0)) /
    Math.sqrt(terms.length + 4);

  const picked = new Set<Sentence>();
  let room = SUMMARY_CHARACTERS;
  for (;;) {
    let best: Sentence | undefined;
    let bestWorth = 0;
    for (const sentence of sentences) {
      const value = sentence.line.length < room ? worth(sentence) : 0;
      if (value > bestWorth) [best, bestWorth] = [sentence, value];
    }
    if (!best) break;
    picked.add(best);
    room -= best.line.length + 1;
    for (const term of best.terms) uses.delete(term);
  }
  const kept = picked.size > 0 ? sentences.filter((sentence) => picked.has(sentence)) : sentences.slice(0, 4);
  return kept.map(({ line }) => line).join("\n");
}

/** A line's sentences. Each segment holds a copy of all the text that was segmented, so it goes a window at a time. */
function* splitSentences(line: string): Generator<string> {
  let isContinued = false;
  for (let start = 0; start < line.length; ) {
    const parts = Array.from(
      sentenceBreaks.segment(line.slice(start, start + WINDOW)),
      ({ segment }) => segment,
    );
    const isCut = start + WINDOW < line.length;
    const unfinished = isCut && parts.length > 1 ? (parts.pop() ?? "") : "";
    // The rest of a sentence that filled a window would be cut off anyway.
    yield* parts.slice(isContinued ? 1 : 0);
    isContinued = isCut && unfinished === "";
    start += WINDOW - unfinished.length;
  }
}

function* sentencesOf({ role, content }: Message): Generator<Sentence> {
  const wasSummary = isSummary({ role, content });
  const weight = role === "user" || wasSummary ? 1.25 : 1;
  for (const line of messageText(content).split("\n")) {
    // An earlier summary's lines are already sentences that name their speaker.
    for (const part of wasSummary ? [line] : splitSentences(line)) {
      const text = shorten(part.trim());
      if (text === "") continue;
      yield {
        line: wasSummary ? text : `${role}: ${text}`,
        terms: [...new Set(termsOf(text))],
        emphasis: (CUE.test(text) ? 3 : 1) * (/\d/.test(text) ? 1.25 : 1) * weight,
      };
    }
  }
}

function candidatesIn(messages: readonly Message[]): Sentence[] {
  const sentences: Sentence[] = [];
  for (const message of messages) {
    for (const sentence of sentencesOf(message))
      if (sentences.push(sentence) === CANDIDATES) return sentences;
  }
  return sentences;
}

function shorten(text: string): string {
  return text.length > SENTENCE_CHARACTERS
    ? `${text.slice(0, SENTENCE_CHARACTERS).replace(/\p{Surrogate}$/u, "")}…`
    : text;
}
