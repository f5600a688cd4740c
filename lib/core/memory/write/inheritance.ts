import { isDeepStrictEqual } from "node:util";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { MemoryRow } from "@/lib/db/schema/memories";
import type { Fields } from "../rows/change";
import type { Archiving } from "./archiving";
import { sameWording } from "./task-wording";

/** What a key has when it is new. Protections are missing from this, since no write should lift one unasked. */
const FRESH_START = {
  summary: null,
  description: null,
  tags: [],
  memory_type: "flat",
  parent_key: null,
  status: null,
  metadata: {},
  tier: "contextual",
  priority: 50,
  document_id: null,
} satisfies Fields;

export interface Circumstances {
  /** How the memory came to be archived, where the write names it by key. */
  archiving?: Archiving;
  /** The AgentPlaybooks contract promises that an omitted `is_archived` or `summary` keeps its value. */
  isPlaybook?: boolean;
}

function outdatesSummary(current: MemoryRow, sent: Fields): boolean {
  const isLeft = Boolean(current.summary) && sent.summary === undefined;
  const isTitle = current.kind === "primer" || current.status !== null;
  return isLeft && !isTitle && !isDeepStrictEqual(sent.value, current.value);
}

function endsExpiry(current: MemoryRow, sent: Fields): boolean {
  if (current.expires_at === null || sent.ttl_ms !== undefined) return false;
  const locks = sent.is_locked === true && !current.is_locked;
  return sent.value !== undefined || locks || sent.retention_policy === "permanent";
}

function keptByPlaybook(ctx: BankContext, current: MemoryRow, sent: Fields, archiving?: Archiving): Fields {
  const key = JSON.stringify(current.key);
  if (outdatesSummary(current, sent))
    ctx.warn?.(`${key} still has the summary of its earlier value. Send a new summary, or null.`);
  if (archiving !== "chosen") return { is_archived: false };
  if (sent.is_archived === undefined)
    ctx.warn?.(`${key} is still archived, so it is not recalled. Send is_archived: false to bring it back.`);
  return {};
}

function clearedByValue(
  ctx: BankContext,
  current: MemoryRow,
  sent: Fields,
  { archiving, isPlaybook }: Circumstances,
): Fields {
  if (archiving === "removed" && current.kind !== "note") return { ...FRESH_START, is_archived: false };
  if (isPlaybook) return keptByPlaybook(ctx, current, sent, archiving);
  return { is_archived: false, ...(outdatesSummary(current, sent) && { summary: null }) };
}

/**
 * The one rule for what a write inherits. Omitted fields keep their values, except those that would hide, misstate or
 * delete what was just written: the archiving, summary and expiry of the value before, and a note that superseded it.
 */
export function withoutLeftovers(
  ctx: BankContext,
  current: MemoryRow,
  sent: Fields,
  circumstances: Circumstances = {},
): Fields {
  return {
    ...(sent.value !== undefined && clearedByValue(ctx, current, sent, circumstances)),
    ...(sent.value !== undefined && current.kind !== "note" && { is_withheld: false }),
    ...(endsExpiry(current, sent) && { expires_at: null }),
    ...Object.fromEntries(Object.entries(sent).filter(([, value]) => value !== undefined)),
    ...sameWording(current, sent),
  };
}
