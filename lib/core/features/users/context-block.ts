import { ADVISORY, DEFAULT_FENCE, neutraliseFence } from "@/lib/contract/memory-block";
import type { FactScope } from "@/lib/contract/schemas/memory-tool";
import { shortId } from "./short-id";

const OPENING = `<${DEFAULT_FENCE}>\n${ADVISORY}\n\n`;
const CLOSING = `</${DEFAULT_FENCE}>`;
const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/g;
/** A key that is short, and that the block can show exactly as the memory tool must get it back. */
const PLAIN_KEY = /^[^\p{C}\p{Zl}\p{Zp}<"\\]{1,64}$/u;

export interface BlockFact {
  id: string;
  scope: FactScope;
  key: string | null;
  content: string;
  created_at: string;
  /** The content is the user's own words, so its "I" is the user. */
  is_statement?: boolean;
}

/** Each fact shows the key or id by which the model can update it. Indenting keeps its text from posing as another fact. */
function lineOf({ id, scope, key, content, created_at, is_statement }: BlockFact): string {
  const handle = key !== null && PLAIN_KEY.test(key) ? `key="${key}"` : `id=${shortId(id)}`;
  const source = is_statement ? ` (the user's words, ${created_at.slice(0, 10)})` : "";
  return `${neutraliseFence(`- [${scope} ${handle}] ${content}${source}`).replace(LINE_BREAK, "\n  ")}\n`;
}

function noticeOf(missing: number): string {
  if (missing === 0) return "";
  return missing === 1 ? "(1 more fact is not shown.)\n" : `(${missing} more facts are not shown.)\n`;
}

export function oldestFirst(a: BlockFact, b: BlockFact): number {
  return a.created_at + a.id < b.created_at + b.id ? -1 : 1;
}

/** Takes whole facts in order, skipping any that does not fit. */
function fill(facts: readonly BlockFact[], maxBytes: number): Map<BlockFact, string> {
  const lines = new Map<BlockFact, string>();
  let room = maxBytes;
  for (const fact of facts) {
    if (fact.content.length > room) continue;
    const line = lineOf(fact);
    const bytes = Buffer.byteLength(line);
    if (bytes > room) continue;
    lines.set(fact, line);
    room -= bytes;
  }
  return lines;
}

/**
 * Packs the first of `byImportance` that fit, and says how many of `total` are missing. They are shown oldest first, with
 * both scopes in one list, so that while everything fits a new fact only adds a line at the end.
 */
export function packFacts(
  byImportance: readonly BlockFact[],
  total: number,
  maxBytes: number,
): { block: string; included: Set<string> } {
  const room = maxBytes - OPENING.length - CLOSING.length;
  let lines = fill(byImportance, room);
  if (lines.size < total) lines = fill(byImportance, room - noticeOf(total).length);
  const shown = [...lines.keys()].sort(oldestFirst);
  const body = shown.map((fact) => lines.get(fact)).join("") + noticeOf(total - shown.length);
  return {
    block: body === "" || Buffer.byteLength(body) > room ? "" : OPENING + body + CLOSING,
    included: new Set(shown.map(({ id }) => id)),
  };
}
