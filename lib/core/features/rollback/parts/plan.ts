import { and, eq, isNull, or, type SQL, sql } from "drizzle-orm";
import { PART_KINDS, type PartKind, type RollbackReport } from "@/lib/contract/schemas/rollback";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { events, type PartChange } from "@/lib/db/schema/events";
import { checkPart } from "./check";
import { claimPart, claimsIn } from "./claim";
import { linkPart } from "./link";
import { messagePart, threadPart } from "./message";
import type { Part, PartUndo } from "./part";
import { profilePart } from "./profile";
import { decisionsIn, proposalPart } from "./proposal";

const PARTS: Record<PartKind, Part> = {
  link: linkPart,
  claim: claimPart,
  proposal: proposalPart,
  message: messagePart,
  thread: threadPart,
  check: checkPart,
  profile: profilePart,
};

/** Each thing's net change. Where someone else came between two selected changes, only the later one counts. */
async function netChanges(ctx: BankContext, selected: SQL): Promise<PartUndo[]> {
  const { id, kind, operation, memory_id, detail } = events;
  const rows = await ctx.db
    .select({ id, kind, operation, memory_id, detail })
    .from(events)
    .where(
      and(eq(events.bank_id, ctx.bank.id), or(isNull(memory_id), sql`${operation} = 'task.claim'`), selected),
    )
    .orderBy(id);

  const net = new Map<string, PartUndo>();
  for (const event of rows) {
    const changes = (event.detail?.parts as PartChange[] | undefined) ?? [
      ...decisionsIn(event),
      ...claimsIn(event),
    ];
    for (const { kind, id, before, after } of changes) {
      const earlier = net.get(`${kind} ${id}`);
      const to = earlier?.from === before ? earlier.to : before;
      net.set(`${kind} ${id}`, { kind, id, from: after, to, operation: event.operation });
    }
  }
  return [...net.values()].filter(({ from, to }) => from !== to);
}

/** What undoing the selected events takes, other than changes to memories. */
export async function planParts(ctx: BankContext, selected: SQL): Promise<PartUndo[]> {
  const changes = await netChanges(ctx, selected);
  let planned: PartUndo[] = [];
  for (const kind of PART_KINDS) {
    const wanted = changes.filter((change) => change.kind === kind);
    if (wanted.length > 0) planned = planned.concat(await PARTS[kind].find(ctx, wanted, planned));
  }
  return planned;
}

export async function applyParts(ctx: BankContext, undos: PartUndo[]): Promise<void> {
  for (const kind of PART_KINDS) {
    const ofKind = undos.filter((undo) => undo.kind === kind);
    if (ofKind.length > 0) await PARTS[kind].put(ctx, ofKind);
  }
}

export function countParts(undos: PartUndo[]): RollbackReport["others"] {
  const counts = new Map<PartKind, number>();
  for (const { kind, count = 1 } of undos) counts.set(kind, (counts.get(kind) ?? 0) + count);
  return [...counts].map(([kind, count]) => ({ kind, count }));
}
