import { and, eq } from "drizzle-orm";
import { inThread } from "@/lib/core/features/threads/thread-lookup";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { matchingMemories } from "@/lib/core/memory/rows/filters";
import { findMemories } from "@/lib/core/memory/rows/lookup";
import { textOf } from "@/lib/core/recall/search/memory-text";
import { memories } from "@/lib/db/schema/memories";
import { messages } from "@/lib/db/schema/store";

/** Stored with a job. */
export type Source = { thread_id: string } | { run_id: string };

/** One message of a thread, or one memory of a run. */
export interface Entry {
  id: string;
  text: string;
  at: Date;
  tags: string[];
}

/** Content is text, or a list of parts of which some are. */
export function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  if (Array.isArray(content)) return content.map(textIn).filter(Boolean).join("\n");
  if (typeof content !== "object" || content === null) return "";
  const part: Record<string, unknown> = { ...content };
  return textIn(part.text ?? part.content ?? part.parts);
}

async function readThread(ctx: BankContext, id: string): Promise<Entry[]> {
  const rows = await ctx.db.select().from(messages).where(inThread(ctx, id)).orderBy(messages.position);
  return rows.flatMap(({ id, role, content_json, created_at }) => {
    const text = textIn(JSON.parse(content_json)).trim();
    return text === "" || role === "system"
      ? []
      : [{ id, text: `${role}: ${text}`, at: created_at, tags: [] }];
  });
}

/** Sensitive memories are never sent to the LLM. */
async function readRun(ctx: BankContext, id: string): Promise<Entry[]> {
  const ofRun = and(
    matchingMemories(ctx, { kind: "memory" }),
    eq(memories.run_id, id),
    eq(memories.is_sensitive, false),
  );
  const rows = (await findMemories(ctx, ofRun)).sort((a, b) => (a.id < b.id ? -1 : 1));
  return rows.map((memory) => ({
    id: memory.id,
    text: textOf(memory),
    at: memory.memory_at,
    tags: memory.tags,
  }));
}

export function readSource(ctx: BankContext, source: Source): Promise<Entry[]> {
  return "thread_id" in source ? readThread(ctx, source.thread_id) : readRun(ctx, source.run_id);
}

/** Groups that each fit one request. Entries with different tags stay apart, so that no fact mixes two branches. */
export function inChunks(entries: Entry[], maxChars: number): Entry[][] {
  const chunks: Entry[][] = [];
  let room = 0;
  for (const entry of entries) {
    for (let start = 0; start < entry.text.length; start += maxChars) {
      const piece = { ...entry, text: entry.text.slice(start, start + maxChars) };
      const current = chunks.at(-1);
      if (current && piece.text.length <= room && current[0]?.tags.join() === entry.tags.join()) {
        current.push(piece);
      } else {
        chunks.push([piece]);
        room = maxChars;
      }
      room -= piece.text.length;
    }
  }
  return chunks;
}
