import { createHash } from "node:crypto";
import { z } from "zod";
import { CairnError } from "@/lib/contract/errors";
import type { Snapshot } from "@/lib/contract/schemas/activity";
import type { RollbackItem, RollbackOptions, RollbackReport } from "@/lib/contract/schemas/rollback";
import { loadExcerpts, toSnapshot, versionsIn } from "@/lib/core/features/activity/contents";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { stateOf } from "@/lib/core/memory/write/apply-changes";
import type { MemoryState } from "@/lib/db/schema/events";
import { applyUndos } from "./apply";
import { findCircular } from "./cycles";
import type { PartUndo } from "./parts/part";
import { applyParts, countParts, planParts } from "./parts/plan";
import type { Plan, Undo } from "./plan";
import { resolveConflicts } from "./resolve";

type Options = z.infer<z.ZodObject<typeof RollbackOptions>> & { if_preview?: string };

function previewOf({ undos }: Plan, parts: PartUndo[][]): string {
  const hash = createHash("sha256");
  for (const { current, lastEvent, target } of undos)
    hash.update(JSON.stringify([current.id, lastEvent, target]));
  for (const { kind, id, to } of parts.flat()) hash.update(JSON.stringify([kind, id, to]));
  return hash.digest("base64url");
}

async function describe(ctx: Context, undos: Undo[]): Promise<RollbackItem[]> {
  const contentsOf = await loadExcerpts(
    ctx,
    undos.flatMap(({ current, target, theirs }) =>
      versionsIn(current.bank_id, current.id, [stateOf(current), target, theirs]),
    ),
  );
  return undos.map((undo) => {
    const { bank_id, id, key } = undo.current;
    const snapshot = (state: MemoryState): Snapshot =>
      toSnapshot(state, contentsOf(id, state.version, bank_id));
    return {
      bank_id,
      bank_name: undo.ctx.bank.name,
      id,
      key,
      action: undo.action,
      conflict: undo.conflict,
      edited_by: undo.editor,
      last_event: undo.lastEvent,
      current: snapshot(stateOf(undo.current)),
      target: snapshot(undo.target),
      theirs: undo.theirs && snapshot(undo.theirs),
    };
  });
}

interface BankWork {
  ctx: BankContext;
  undos: Undo[];
  circular: Undo[];
  parts: PartUndo[];
}

/** What can be undone in one bank, once conflicts are settled. */
async function workIn(ctx: BankContext, plan: Plan, ofBank: Undo[], parts: PartUndo[]): Promise<BankWork> {
  const free = ofBank.filter((undo) => !undo.conflict);
  const circular = await findCircular(ctx, free);
  const left = ofBank.filter((undo) => undo.conflict || circular.has(undo)).map(({ current }) => current.id);
  const leftIds = new Set([...left, ...plan.hiddenIds]);
  return {
    ctx,
    undos: free.filter((undo) => !circular.has(undo)),
    circular: [...circular],
    parts: parts.filter(({ follows = [] }) => !follows.some((id) => leftIds.has(id))),
  };
}

/** Reports on a plan and, unless this is a dry run, applies all of it that is not in conflict. */
export async function carryOut(ctx: Context, plan: Plan, options: Options): Promise<RollbackReport> {
  const { dry_run, limit, if_preview } = options;
  const parts: PartUndo[][] = [];
  for (const bank of plan.banks) parts.push(await planParts(bank, plan.selected));
  const preview = previewOf(plan, parts);
  if (if_preview !== undefined && if_preview !== preview) {
    throw new CairnError(
      "conflict",
      "These memories have changed since the preview, so nothing was rolled back. Check the new preview.",
    );
  }
  const undos = resolveConflicts(plan.undos, options.resolve);
  const byBank = new Map(plan.banks.map((bank): [BankContext, Undo[]] => [bank, []]));
  for (const undo of undos) byBank.get(undo.ctx)?.push(undo);
  const work: BankWork[] = [];
  for (const [index, [bank, ofBank]] of [...byBank].entries())
    work.push(await workIn(bank, plan, ofBank, parts[index] ?? []));
  const busy = work.filter((each) => each.undos.length + each.parts.length > 0);
  const conflicts = undos.filter((undo) => undo.conflict);
  const changes = busy.flatMap((each) => each.undos);

  const skipped = readCursor(options.cursor, z.int().min(0)) ?? 0;
  const listed = [...conflicts, ...changes].slice(skipped, skipped + limit + 1);
  const described = await describe(ctx, listed);
  const page = toPage(described, limit, (last) => skipped + described.indexOf(last) + 1);
  for (const each of dry_run ? [] : busy) {
    await applyUndos(each.ctx, each.undos, plan.selected);
    await applyParts(each.ctx, each.parts);
  }
  const circular = work.flatMap((each) => each.circular);
  return {
    changed: changes.map(({ current }) => current.key),
    conflicts: conflicts.map(({ current }) => current.key),
    others: countParts(busy.flatMap((each) => each.parts)),
    unrecoverable: [
      ...plan.unrecoverable,
      ...circular.map(({ current: { id, key } }) => ({ id, key, reason: "cycle" as const })),
    ],
    hidden: plan.hiddenIds.length,
    dry_run,
    rollback_id: dry_run || busy.length === 0 ? null : ctx.requestId,
    bank_ids: busy.map((each) => each.ctx.bank.id),
    preview,
    items: page.rows,
    next_cursor: dry_run ? page.next_cursor : null,
  };
}
