import { isWorthTelling } from "@/lib/contract/memory-block";
import type { Author } from "@/lib/contract/schemas/common";
import type { Outcome } from "@/lib/contract/schemas/recall";
import type { TraceKind } from "@/lib/contract/schemas/trace";
import type { OpenedBank } from "@/lib/core/kernel/access/bank-role";
import { redact } from "@/lib/core/memory/gate/redactor";
import type { StoredTraceEntry } from "@/lib/db/schema/recall";

export interface TracedMemory {
  bank_id: string;
  id: string;
  version: number;
  outcome: Outcome;
  score?: number;
  signals?: Record<string, number>;
  outdated_by?: string | null;
}

export interface TraceInput {
  kind: TraceKind;
  banks: OpenedBank[];
  query?: string;
  /** Default: the request's run. */
  runId?: string | null;
  /** Settings only, never a memory's contents. */
  request: object;
  primers?: TracedMemory[];
  /** What the caller was given, in order. */
  delivered: TracedMemory[];
  leftOut?: TracedMemory[];
  block: string;
  notes?: string[];
  /** From `performance.now()`. */
  startedAt: number;
}

export interface RecordedTrace extends Omit<TraceInput, "startedAt"> {
  id: string;
  at: Date;
  accountId: string | undefined;
  author: Author;
  surface: string;
  durationMs: number;
}

/** The memories that reached the caller. */
export function givenIn({ primers = [], delivered }: RecordedTrace): TracedMemory[] {
  return [...primers.filter(({ outcome }) => outcome !== "cut"), ...delivered];
}

/** One row of `traces` for each bank. */
export function toRows(trace: RecordedTrace): { bank_id: string }[] {
  const { id, author } = trace;
  const given = givenIn(trace);
  const bankIds = trace.banks.map((bank) => bank.id);
  const shared = {
    id,
    bank_ids: bankIds,
    kind: trace.kind,
    at: trace.at,
    account_id: trace.accountId,
    actor_type: author.type,
    actor_id: author.id,
    actor_name: author.name,
    surface: trace.surface,
    run_id: trace.runId,
    // Whatever the bank's policy: nobody needs a credential back from a trace.
    query: redact(trace.query),
    request: redact(trace.request),
    notes: redact(trace.notes ?? []),
    delivered: trace.delivered.filter(isWorthTelling).length,
    block_bytes: Buffer.byteLength(trace.block),
    duration_ms: trace.durationMs,
  };
  const ranked = [
    ...(trace.primers ?? []).map((memory) => ({ memory, rank: 0 })),
    ...[...trace.delivered, ...(trace.leftOut ?? [])].map((memory, index) => ({ memory, rank: index + 1 })),
  ];
  return trace.banks.map(({ id: bank_id }) => ({
    ...shared,
    bank_id,
    entries: ranked
      .filter(({ memory }) => memory.bank_id === bank_id)
      .map(({ memory, rank }) => toEntry(memory, rank)),
    delivered_ids: given.filter((memory) => memory.bank_id === bank_id).map((memory) => memory.id),
  }));
}

function toEntry(
  { id, version, outcome, score = 0, signals = {}, outdated_by }: TracedMemory,
  rank: number,
): StoredTraceEntry {
  return { id, rank, version, outcome, score, signals, ...(outdated_by && { is_outdated: true }) };
}
