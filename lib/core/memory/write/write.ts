import { CairnError } from "@/lib/contract/errors";
import type { Held } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { MemoryRow } from "@/lib/db/schema/memories";
import {
  announceIfHeld,
  guardRevision,
  type HoldRequest,
  isAgent,
  reasonToHold,
  type WriteOptions,
} from "../gate/gate";
import { holdForReview } from "../gate/hold";
import { requireShown } from "../gate/require-shown";
import { screenCredentials } from "../gate/screen";
import { type Change, type Fields, newMemory, revisedMemory } from "../rows/change";
import { checkFields } from "../rows/check-fields";
import { isExpired } from "../rows/live";
import { memoryNotFound, probeMemories, requireVersion } from "../rows/lookup";
import { probe } from "../rows/probe";
import { applyChanges } from "./apply-changes";
import { archivingOf } from "./archiving";
import { withoutLeftovers } from "./inheritance";

export type Write = Fields & { key?: string; id?: string; if_version?: number };

export interface Revision {
  current: MemoryRow;
  fields: Fields;
}

export interface Written {
  /** Each memory as its write left it, in the order given. Held ones are missing. */
  memories: MemoryRow[];
  changes: Change[];
  held: Held[];
}

/** Adds to the fields that were sent for an existing memory. */
type Completion = (current: MemoryRow, sent: Write) => Fields;

/** The write as the bank's credential policy lets it in. A key that is already stored is no new text. */
async function screened(ctx: BankContext, current: MemoryRow | null, sent: Write): Promise<Write> {
  // Sizes first, so that an oversized write is refused without being scanned.
  checkFields(sent, ctx.cairn.settings.limits);
  return { ...(await screenCredentials(ctx, current ? { ...sent, key: undefined } : sent)), key: sent.key };
}

function nextState(
  ctx: BankContext,
  current: MemoryRow | null,
  write: Write,
  options: WriteOptions,
  complete: Completion,
): MemoryRow {
  requireVersion(current, write.if_version);
  if (!current) {
    if (write.value !== undefined) return newMemory(ctx, write);
    throw new CairnError("invalid_input", "value is required for a new memory.", {
      fields: ["value"],
      is_new: true,
    });
  }
  const next = revisedMemory(ctx, current, complete(current, write));
  if (options.hold !== "bypass") guardRevision(ctx, current, next);
  return next;
}

function atPosition(error: unknown, index: number, count: number): unknown {
  if (count === 1 || !(error instanceof CairnError)) return error;
  return new CairnError(error.code, `memories[${index}]: ${error.message}`, { ...error.details, index });
}

async function storedByKey(ctx: BankContext, writes: Write[]): Promise<Map<string, MemoryRow>> {
  const keys = writes.flatMap(({ key }) => (key === undefined ? [] : [key]));
  if (keys.length === 0) return new Map();
  const stored = await probeMemories(ctx, probe(ctx, "key", keys));
  return new Map(stored.map((memory) => [memory.key, memory]));
}

/** A key written twice keeps both versions, so its second write goes in a later round. */
function inRounds(writes: Write[]): { index: number; write: Write }[][] {
  const rounds: { index: number; write: Write }[][] = [];
  const timesWritten = new Map<string | undefined, number>();
  for (const [index, write] of writes.entries()) {
    const round = timesWritten.get(write.key) ?? 0;
    if (write.key !== undefined) timesWritten.set(write.key, round + 1);
    rounds[round] ??= [];
    rounds[round].push({ index, write });
  }
  return rounds;
}

/** `stored` holds the memories by key, as they stand before the first write. */
async function save(
  ctx: BankContext,
  writes: Write[],
  stored: Map<string, MemoryRow>,
  options: WriteOptions,
  complete: Completion,
): Promise<Written> {
  const results: MemoryRow[] = [];
  const toHold: HoldRequest[] = [];
  const changes: Change[] = [];

  for (const [number, round] of inRounds(writes).entries()) {
    // Storing a round can revise other memories, such as a task's parent, so the next starts from fresh rows.
    const known =
      number === 0
        ? stored
        : await storedByKey(
            ctx,
            round.map(({ write }) => write),
          );
    const start = changes.length;
    for (const { index, write: sent } of round) {
      try {
        const current = (sent.key === undefined ? undefined : known.get(sent.key)) ?? null;
        const write = await screened(ctx, current, sent);
        const next = nextState(ctx, current, write, options, complete);
        const reason = next === current ? undefined : reasonToHold(ctx, current, write, options);
        if (reason) {
          const { key: _key, id: _id, if_version: _expected, ...fields } = write;
          const is_keyless = write.key === undefined;
          toHold[index] = { action: "write", key: next.key, is_keyless, current, fields, reason };
          continue;
        }
        results[index] = next;
        if (next !== current) changes.push({ before: current, after: next, runId: write.run_id });
      } catch (error) {
        throw atPosition(error, index, writes.length);
      }
    }
    await applyChanges(ctx, changes.slice(start));
  }
  const held = toHold.length > 0 ? await holdForReview(ctx, toHold.filter(Boolean)) : [];
  return { memories: results.filter(Boolean), changes, held };
}

/** An expired memory is gone, swept or not, so its key starts afresh. Its going can revise the others. */
async function unexpiredByKey(ctx: BankContext, writes: Write[]): Promise<Map<string, MemoryRow>> {
  const stored = await storedByKey(ctx, writes);
  const expired = [...stored.values()].filter((memory) => isExpired(memory, ctx.now));
  if (expired.length === 0) return stored;
  await applyChanges(
    ctx,
    expired.map((before) => ({ before, after: null })),
  );
  return storedByKey(ctx, writes);
}

/** Creates or updates memories by key. One without a key is always new. */
export async function writeMemories(
  ctx: BankContext,
  writes: Write[],
  { isPlaybook, ...options }: WriteOptions & { isPlaybook?: boolean } = {},
): Promise<Written> {
  const stored = await unexpiredByKey(ctx, writes);
  const causes = await archivingOf(
    ctx,
    [...stored.values()].filter(({ is_archived }) => is_archived),
  );
  return save(ctx, writes, stored, options, (current, sent) => {
    // A key does not say that its writer knew what is under it. An agent's write to a locked memory is held instead.
    const isByPerson = ctx.actor.type === "account" && !isAgent(ctx) && options.hold !== "bypass";
    if (isByPerson && sent.value !== undefined) requireShown(current, sent.if_version);
    // An earlier write of this batch may have begun the key afresh already.
    const isUntouched = current.is_archived && current.version === stored.get(current.key)?.version;
    const archiving = isUntouched ? causes.get(current.id) : undefined;
    return withoutLeftovers(ctx, current, sent, { archiving, isPlaybook });
  });
}

function saveRevisions(
  ctx: BankContext,
  revisions: Revision[],
  options: WriteOptions,
  complete: Completion,
): Promise<Written> {
  const writes = revisions.map(({ current, fields }) => ({ ...fields, key: current.key }));
  return save(
    ctx,
    writes,
    new Map(revisions.map(({ current }) => [current.key, current])),
    options,
    complete,
  );
}

/** Makes a caller's edits to memories that were read in this transaction. They inherit as a write does. */
export function editMemories(
  ctx: BankContext,
  edits: Revision[],
  options: WriteOptions = {},
): Promise<Written> {
  return saveRevisions(ctx, edits, options, (current, sent) => withoutLeftovers(ctx, current, sent));
}

/** Changes exactly these fields of memories that were read in this transaction, as the library's own upkeep does. */
export function reviseMemories(
  ctx: BankContext,
  revisions: Revision[],
  options: WriteOptions = {},
): Promise<Written> {
  return saveRevisions(ctx, revisions, options, (_current, sent) => sent);
}

/** The one memory that was written, or the announcement that its change waits for review. */
export function onlyMemory({ memories: [memory], held }: Written): MemoryRow {
  announceIfHeld(held);
  if (!memory) throw memoryNotFound("nothing was written");
  return memory;
}
