import { and, eq } from "drizzle-orm";
import { v7 as uuidv7 } from "uuid";
import { CairnError } from "@/lib/contract/errors";
import type { TagFilter } from "@/lib/contract/task-tags";
import { proposeNote } from "@/lib/core/features/notes/propose-note";
import { isProposalOf } from "@/lib/core/features/notes/review/note-proposals";
import { reasonToReview } from "@/lib/core/features/notes/save-note";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { addLinks } from "@/lib/core/memory/links/links";
import { findMemories } from "@/lib/core/memory/rows/lookup";
import type { Write } from "@/lib/core/memory/write/write";
import { branchOf, OUTDATES } from "@/lib/core/recall/pairs/facts";
import { addStatedPair } from "@/lib/core/recall/pairs/queue-pairs";
import { tagCondition } from "@/lib/core/recall/search/tag-condition";
import { anyOf } from "@/lib/db/by-bank";
import { links, type MemoryRow, memories } from "@/lib/db/schema/memories";
import { proposals } from "@/lib/db/schema/review";
import type { Stored } from "./append-to-run";

/** The memories with these keys that the caller's tags admit. One of another branch is not there for them. */
export async function findReplaced(
  ctx: BankContext,
  keys: string[],
  filter: TagFilter,
): Promise<MemoryRow[]> {
  if (keys.length === 0) return [];
  const found = await findMemories(ctx, and(anyOf(memories.key, keys), tagCondition(filter)));
  const odd = found.find(({ kind, status }) => kind === "primer" || status !== null);
  if (!odd) return found;
  const kind = odd.kind === "primer" ? "primer" : "task";
  throw new CairnError(
    "invalid_input",
    `replaces names the ${kind} ${JSON.stringify(odd.key)}. Change that directly.`,
    {
      fields: ["replaces"],
    },
  );
}

export function requireAllFound(keys: string[], found: MemoryRow[]): void {
  const missing = keys.find((key) => !found.some((memory) => memory.key === key));
  if (missing === undefined) return;
  throw new CairnError(
    "not_found",
    `replaces names ${JSON.stringify(missing)}, which is no memory that you can recall here. Nothing was saved. Use a key from recall or from similar.`,
    { missing: "memory" },
  );
}

/** Leaves out the text's own twin, and what the twin has replaced already, so that a repeated call adds nothing. */
export async function stillToReplace(
  ctx: BankContext,
  found: MemoryRow[],
  twin?: MemoryRow,
): Promise<MemoryRow[]> {
  if (!twin || found.length === 0) return found;
  const done = await ctx.db
    .select({ id: links.to_id })
    .from(links)
    .where(
      and(
        eq(links.bank_id, ctx.bank.id),
        eq(links.from_id, twin.id),
        anyOf(links.type, ["supersedes", OUTDATES]),
      ),
    );
  return found.filter(({ id }) => id !== twin.id && !done.some((link) => link.id === id));
}

/** Saves the text as a note that supersedes the others. If one of them is locked, the note waits for review. */
export async function saveInPlaceOf(
  ctx: BankContext,
  { key, value, tags = [], metadata, run_id, document_id, source_task_id }: Write,
  replaced: MemoryRow[],
): Promise<Stored> {
  // Hiding a memory of main would take it from every other branch.
  const elsewhere = replaced.filter((memory) => branchOf(memory.tags) !== branchOf(tags));
  const superseded = replaced.filter((memory) => !elsewhere.includes(memory));
  const reason = reasonToReview(ctx, superseded);
  const note = await proposeNote(ctx, {
    body: String(value),
    key: key ?? uuidv7(),
    tags,
    metadata,
    run_id: run_id ?? undefined,
    origin: { document_id, source_task_id },
    is_sensitive: replaced.some(({ is_sensitive }) => is_sensitive),
    status: reason ? "pending" : "accepted",
    supersedes: superseded.map(({ id }) => id),
  });
  await addLinks(
    ctx,
    elsewhere.map(({ id }) => ({ from_id: note.id, type: OUTDATES, to_id: id })),
  );
  // The job would find these by their links, but the caller's next recall may come first.
  for (const { id } of elsewhere) await addStatedPair(ctx, id, note.id);
  for (const memory of elsewhere)
    ctx.warn?.(
      `${JSON.stringify(memory.key)} belongs to another branch, where it stays. On this one it is marked as outdated.`,
    );
  if (!reason) return { memories: [note], held: [] };
  const waiting = await ctx.db
    .update(proposals)
    .set({ reason })
    .where(isProposalOf(note))
    .returning({ proposal_id: proposals.id });
  return { memories: [], held: waiting.map(({ proposal_id }) => ({ key: note.key, proposal_id })) };
}
