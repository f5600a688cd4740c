import { v7 as uuidv7 } from "uuid";
import type { Rule } from "@/lib/contract/declare";
import { CairnError } from "@/lib/contract/errors";
import { type Actor, can, noCredential, requirePermission } from "../access/actor";
import type { Caller } from "../access/caller";
import type { Cairn } from "../context/cairn";
import type { BankContext, Context, PendingEvent } from "../context/context";
import { NoticeSet } from "../context/notice-set";
import { announce } from "../notices/announce";
import { flushEvents } from "./events";
import { type BankNeed, findBank } from "./open-bank";
import { inTransaction, type TransactionMode, type TransactionOwner } from "./transaction";

/** An authenticated request, before it has a transaction. */
export interface Admitted
  extends Pick<Caller, "surface" | "requestId" | "runId" | "onChanged">,
    TransactionOwner {
  actor: Actor;
  operation: string;
}

export function permits(actor: Actor, rule: Rule): boolean {
  if (rule.permission === "anyone") return true;
  if (actor.type === "anonymous" && rule.access !== "public") return false;
  if (rule.permission === "account") return actor.type === "account";
  return can(actor, rule.permission) || (rule.proposable === true && can(actor, "memory:propose"));
}

export function authorize(actor: Actor, rule: Rule): void {
  if (permits(actor, rule) || rule.permission === "anyone") return;
  if (actor.type === "anonymous") throw noCredential();
  if (rule.permission !== "account") requirePermission(actor, rule.permission);
  throw new CairnError("forbidden", "A key cannot do this. Sign in to the dashboard.");
}

export function bankNeedOf(rule: Rule): BankNeed {
  const reads = rule.effect === "read";
  return { access: rule.access ?? (reads ? "reader" : "writer"), lock: !reads, create: rule.createsBank };
}

/** Runs work with a context, and commits what it wrote together with its events. */
export async function withContext<T>(
  cairn: Cairn,
  request: Admitted,
  mode: TransactionMode,
  work: (ctx: Context) => Promise<T>,
): Promise<T> {
  let afterCommit: (() => void | Promise<void>)[] = [];
  let notices = new NoticeSet();
  const result = await inTransaction(cairn, mode, request, async (db) => {
    afterCommit = [];
    notices = new NoticeSet();
    const pendingEvents: PendingEvent[] = [];
    const now = cairn.clock();
    const ctx: Context = {
      cairn,
      db,
      now,
      pendingEvents,
      notices,
      hasLeft: request.hasLeft,
      openedBanks: new Set(),
      actor: request.actor,
      surface: request.surface,
      operation: request.operation,
      requestId: request.requestId ?? uuidv7(),
      runId: request.runId ?? null,
      record: (event = {}) => void pendingEvents.push({ ...event, bank_id: null, at: now }),
      afterCommit: (action) => void afterCommit.push(action),
    };
    const value = await work(ctx);
    await flushEvents(ctx);
    return value;
  });
  await Promise.all(afterCommit.map((action) => action()));
  announce(cairn, notices.list());
  request.onChanged?.(notices.list().map(({ kind, bank }) => ({ kind, bank })));
  return result;
}

/** Runs a job's step in a transaction that holds the bank's lock. Gives undefined if the bank is gone. */
export function asJob<T>(
  cairn: Cairn,
  name: string,
  bankId: string,
  work: (ctx: BankContext) => Promise<T>,
  { lock = true }: { lock?: boolean } = {},
): Promise<T | undefined> {
  return withContext(
    cairn,
    { actor: { type: "job", name }, surface: "job", operation: name },
    "atomic",
    async (ctx) => {
      const bank = await findBank(ctx, bankId, { access: "owner", lock });
      if (!bank) return undefined;
      if (lock) ctx.notices.add({ kind: "findings", bank: bankId });
      return work(bank);
    },
  );
}
