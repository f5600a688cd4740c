import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { screenCredentials } from "@/lib/core/memory/gate/screen";
import { changedFields, revisedMemory } from "@/lib/core/memory/rows/change";
import { isExpired } from "@/lib/core/memory/rows/live";
import { memoryColumns } from "@/lib/core/memory/rows/lookup";
import { probe } from "@/lib/core/memory/rows/probe";
import { type Write, writeMemories } from "@/lib/core/memory/write/write";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { withoutNulls } from "../items";
import { withEditsKept } from "./documents/keep-edits";
import { insertHistory, numberedHistory } from "./import-history";
import { type StagedMemory, writableFields } from "./records";
import { type Outcome, refusedAt, type Tally } from "./tally";

interface Plan {
  staged: StagedMemory;
  outcome: Outcome;
  write?: Write;
  warning?: string;
  /** The memory that the write archives. */
  archives?: MemoryRow;
}

/** Writes what is new or different. Each key is in the batch once. */
export async function importMemories(
  ctx: BankContext,
  sent: StagedMemory[],
  tally: Tally,
): Promise<Pick<Plan, "staged" | "outcome">[]> {
  const allowed = await screened(ctx, sent, tally);
  const stored = await storedByKey(ctx, allowed);
  const batch = await withEditsKept(ctx, allowed, stored);
  const takenIds = await idsInUse(ctx, batch);
  const plans = batch.map((staged) => {
    const current = stored.get(staged.memory.key);
    if (staged.fate === "forgotten" || (staged.fate && current && current.kind !== "note"))
      return planForgetting(ctx, staged, current);
    return current
      ? planChange(ctx, staged, current, tally.reading.options.keep_existing)
      : planNew(ctx, staged, takenIds);
  });

  const toWrite = plans.flatMap(({ write, staged }) => (write ? [{ write, place: staged.place }] : []));
  const written = await writeMemories(
    ctx,
    toWrite.map(({ write }) => write),
  ).catch((error: unknown) => {
    throw refusedAt(error, toWrite);
  });
  const rows = new Map(written.memories.map((row) => [row.key, row]));
  const created = plans.flatMap(({ outcome, staged: { memory } }) => {
    const row = rows.get(memory.key);
    return row && outcome === "created" ? [{ row, memory }] : [];
  });
  tally.counts.versions += await insertHistory(ctx, created);

  for (const { staged, outcome, warning, archives } of plans) {
    if (archives) tally.noteArchived(archives);
    else tally.count(staged, outcome);
    if (staged.fate === "doubted" && outcome === "created")
      tally.reading.warn(
        "A request to forget could not be matched for sure. It, or a memory that it may mean, waits for review.",
        staged.place,
      );
    if (warning) tally.reading.warn(warning, staged.place);
    if (staged.isOldVersion)
      tally.reading.warn(
        "An old version has no current entry in the file, so it stands in for one.",
        staged.place,
      );
    if (staged.repeatsKey)
      tally.reading.warn(
        "A key is in the file more than once. Its last record is the current one.",
        staged.place,
      );
  }
  return plans;
}

/** Before planning, so that earlier versions are covered and a redacted record is unchanged the next time. */
async function screened(ctx: BankContext, batch: StagedMemory[], tally: Tally): Promise<StagedMemory[]> {
  const allowed: StagedMemory[] = [];
  for (const staged of batch) {
    try {
      const memory = await screenCredentials(ctx, staged.memory, (message) =>
        tally.reading.warn(message, staged.place),
      );
      allowed.push({ ...staged, memory });
    } catch (error) {
      throw refusedAt(error, [staged]);
    }
  }
  return allowed;
}

async function storedByKey(ctx: BankContext, batch: StagedMemory[]): Promise<Map<string, MemoryRow>> {
  const keys = batch.map(({ memory }) => memory.key);
  const rows = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(probe(ctx, "key", keys));
  return new Map(rows.filter((row) => !isExpired(row, ctx.now)).map((row) => [row.key, row]));
}

async function idsInUse(ctx: BankContext, batch: StagedMemory[]): Promise<Set<string>> {
  const ids = batch.flatMap(({ memory }) => memory.id ?? []);
  if (ids.length === 0) return new Set();
  const rows = await ctx.db
    .select({ id: memories.id })
    .from(memories)
    .where(probe(ctx, "id", ids));
  return new Set(rows.map(({ id }) => id));
}

function planNew(ctx: BankContext, staged: StagedMemory, takenIds: Set<string>): Plan {
  const { memory } = staged;
  if (hasExpired(ctx, staged)) return skip(staged, "A memory that has already expired was skipped.");
  const id = memory.id && !takenIds.has(memory.id) ? memory.id : undefined;
  if (id) takenIds.add(id);

  const { key, kind, is_withheld, document_position } = memory;
  const origin = withoutNulls({
    version: numberedHistory(memory).current,
    // Any agent could otherwise put a person's name to its own words.
    author: can(ctx.actor, "memory:review") ? memory.author : undefined,
    written_at: dateOf(memory.written_at ?? memory.updated_at),
    created_at: dateOf(memory.created_at),
    updated_at: dateOf(memory.updated_at ?? memory.written_at),
    access_count: memory.access_count,
    last_accessed_at: dateOf(memory.last_accessed_at),
  });
  const write = { ...writableFields(memory), key, id, kind, is_withheld, document_position, origin };
  const losesAuthor = memory.author !== undefined && origin.author === undefined;
  const warning = losesAuthor
    ? "This key lacks memory:review, so it stands as the author of what it imports."
    : undefined;
  return { staged, outcome: "created", write, warning };
}

/** An earlier export, made before the person asked, may have put it in the bank. */
function planForgetting(ctx: BankContext, staged: StagedMemory, current?: MemoryRow): Plan {
  const left = skip(staged, "A memory that the person later asked to forget was left out.");
  if (!current || current.is_archived) return left;
  const isHidden = current.is_sensitive && !can(ctx.actor, "memory:sensitive");
  if (isHidden || current.is_locked || current.value !== staged.memory.value)
    return skip(
      staged,
      "A memory that the person asked to forget stays, since it is locked, sensitive or edited here.",
    );
  return { staged, outcome: "updated", write: { key: current.key, is_archived: true }, archives: current };
}

function planChange(ctx: BankContext, staged: StagedMemory, current: MemoryRow, keepExisting = false): Plan {
  const { memory } = staged;
  // Before comparing, or "unchanged" would confirm a guess at the hidden value.
  if (current.is_sensitive && !can(ctx.actor, "memory:sensitive")) {
    return skip(staged, "A sensitive memory that this key cannot read was left as it is.");
  }
  // Left to themselves, a missing time and a time to live would make every import differ from the one before.
  const steady = {
    memory_at: current.memory_at.toISOString(),
    is_archived: false,
    ...writableFields(memory),
    ttl_ms: undefined,
  };
  const changed = changedFields(current, revisedMemory(ctx, current, steady));
  if (changed.length === 0) return { staged, outcome: "unchanged" };

  if (keepExisting) return skip(staged, "A memory that is already in the bank was left as it is.");
  // As when an import of locked memories was rolled back: bringing one back changes nothing that its lock guards.
  const onlyReturns = changed.join() === "is_archived" && memory.is_locked && can(ctx.actor, "memory:review");
  if (current.is_locked && !onlyReturns)
    return skip(staged, "A locked memory was left as it is. Unlock it to import over it.");
  if (hasExpired(ctx, staged)) return skip(staged, "A memory that has already expired was skipped.");
  if (staged.isKeyless && changed.includes("value")) {
    return skip(staged, "A memory that was edited since its last import was left as it is.");
  }
  if (staged.edit === "kept") return skip(staged, "A section that a person has edited was left as it is.");
  if (current.kind === "note" && (changed.includes("value") || changed.includes("metadata")))
    return skip(staged, "A note that is already in the bank keeps its text and its status.");
  const fields = changed.includes("value") ? writableFields(memory) : { ...steady, ttl_ms: memory.ttl_ms };
  const warning = memory.history?.length
    ? "A memory that is already in the bank keeps its own history, so the file's earlier versions of it were not added."
    : staged.edit &&
      "A section changed both in the file and in the bank. The file's text is current, and the person's is in history.";
  return { staged, outcome: "updated", write: { ...fields, key: memory.key }, warning };
}

function skip(staged: StagedMemory, warning: string): Plan {
  return { staged, outcome: "skipped", warning };
}

function hasExpired(ctx: BankContext, { memory }: StagedMemory): boolean {
  return isExpired({ expires_at: dateOf(memory.expires_at) ?? null }, ctx.now);
}

function dateOf(time: string | null | undefined): Date | undefined {
  return time ? new Date(time) : undefined;
}
