import { tokenize } from "@/lib/core/kernel/text/tokenize";
import { breathe } from "../breathe";
import type { Fields, MemoryItem, SavedMemory } from "../items";
import type { Reading } from "../reading";
import { fieldName } from "./fields";

// What a person asked another product to forget must not come back through its export.

const FORGET = new RegExp(
  String.raw`^(?:please,? |(?:the )?user (?:has )?(?:asked|asks|wants|requested|would like)(?: \p{L}+){0,3}? to )?` +
    `(?:(?:forget|(?:do not|don['’]t|no longer) remember|stop remembering` +
    `|(?:delete|remove|erase|clear)(?= (?:(?:the|all|any|my|user['’]s) ){0,2}(?:memor|fact|information|that|everything))` +
    String.raw`|olvid(?:a|ar|e)|vergiss|oublie[rz]?|esque(?:ça|cer)|dimentica|vergeet|забудь|забыть)(?!\p{L})|忘记|忘掉)`,
  "iu",
);
const SENTENCE_END = /(?<=[.!?])\s+|(?<=。)|\n+/;
/** Words that frame a request or a saved memory, and say nothing of its subject. */
const FRAME = new Set(
  tokenize(
    "user memory memories fact information details mention mentioned saved previous everything anything",
  ).map(({ term }) => term),
);
const EVERYTHING = /\b(everything|all)\b/i;
const DELETED_FIELDS = ["deleted", "is_deleted", "deleted_at", "forgotten", "is_forgotten", "forgotten_at"];

/** Whether another product's record is one that it keeps only as a trace of something deleted. */
export function isMarkedDeleted(record: Fields, reading: Reading): boolean {
  const isMarked = Object.entries(record).some(([written, value]) => {
    if (reading.columns.chosen.has(written)) return false;
    const [name, text] = [fieldName(written), typeof value === "object" ? "" : String(value).trim()];
    if (name === "state" || (name === "event" && "memory" in record))
      return /^(deleted?|forgotten)$/i.test(text);
    return DELETED_FIELDS.includes(name) && /^(true$|yes$|[1-9])/i.test(text);
  });
  if (isMarked) reading.skip("A record that is marked as deleted was skipped.");
  return isMarked;
}

function subjectOf(text: string): Set<string> {
  const terms = tokenize(text).filter(
    ({ kind, term }) => kind !== "stop" && kind !== "compound" && !FRAME.has(term),
  );
  return new Set(terms.map(({ term }) => term));
}

interface Statement {
  saved: SavedMemory;
  subject: Set<string>;
  fate?: "forgotten" | "doubted";
}

/**
 * Plays what ChatGPT saved and was told to forget in the order of time, once all chats are read. A memory that a
 * request names is left out. One that it may mean, and a request that names none, wait for review.
 */
export async function settleSaved(all: SavedMemory[]): Promise<{ entry?: string; item: MemoryItem }[]> {
  const statements: Statement[] = [];
  const unmatched: Statement[] = [];
  for (const saved of all.toSorted((a, b) => Date.parse(a.time ?? "0") - Date.parse(b.time ?? "0"))) {
    const sentences = saved.text.trim().split(SENTENCE_END);
    const requests = sentences.filter((sentence) => FORGET.test(sentence));
    for (const text of requests) {
      await breathe();
      if (!forget(text, statements))
        unmatched.push({ saved: { ...saved, text }, subject: new Set(), fate: "doubted" });
    }
    const text =
      requests.length > 0
        ? sentences
            .filter((one) => !FORGET.test(one))
            .join(" ")
            .trim()
        : saved.text;
    if (text !== "") statements.push({ saved: { ...saved, text }, subject: subjectOf(text) });
  }
  return [...statements, ...unmatched].map((statement) => ({
    entry: statement.saved.entry,
    item: toItem(statement),
  }));
}

/** Marks the earlier statements that the request is about, and says whether it surely named one. */
function forget(request: string, earlier: Statement[]): boolean {
  const asked = subjectOf(request.replace(FORGET, ""));
  if (asked.size === 0) {
    const isTotal = EVERYTHING.test(request);
    // "Forget that" most likely means what was saved last.
    for (const one of isTotal ? earlier : earlier.slice(-1))
      one.fate = isTotal ? "forgotten" : (one.fate ?? "doubted");
    return isTotal;
  }
  const touched = earlier
    .map((one) => ({ one, shared: [...asked].filter((term) => one.subject.has(term)).length }))
    .filter(({ shared }) => shared > 0);
  const isNamed = ({ one, shared }: (typeof touched)[number]): boolean =>
    shared === one.subject.size && 2 * shared >= asked.size;
  const isMatched = touched.some(isNamed);
  for (const match of touched) {
    if (isNamed(match)) match.one.fate = "forgotten";
    else if (!isMatched || 2 * match.shared > asked.size) match.one.fate ??= "doubted";
  }
  return isMatched;
}

function toItem({ saved: { text, time, metadata, line }, fate }: Statement): MemoryItem {
  const fields = { value: text, ...(time && { memory_at: time }), metadata };
  if (fate !== "doubted") return { type: "memory", line, fields, fate };
  const note = { status: "pending", status_changed_at: null, kind: null, author: "ChatGPT" };
  return {
    type: "memory",
    line,
    fate,
    fields: { ...fields, kind: "note", is_withheld: true, metadata: { ...metadata, note } },
  };
}
