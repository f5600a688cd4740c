import { randomUUID } from "node:crypto";
import { type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { BANK_ROLES, type BankRole } from "@/lib/contract/declare";
import { CairnError } from "@/lib/contract/errors";
import { BankName, isUuid } from "@/lib/contract/schemas/common";
import { columnList, render } from "@/lib/db/prepared";
import { bankColumns, bankStates, banks, IS_ITS_STATE } from "@/lib/db/schema/banks";
import { type Actor, can, isLimited, noCredential } from "../access/actor";
import { bindingAllows, kindOf, type OpenedBank, roleIn, userBankName } from "../access/bank-role";
import { resource } from "../context/cairn";
import type { BankContext, Context, EventInput } from "../context/context";
import { takeLock } from "./lock-wait";
import { findNearBank, type NearBank } from "./near-bank";
import { lookUpBanks, markLocked } from "./passing";
import { runPrepared } from "./prepared";

export interface BankNeed {
  access: BankRole;
  /** Hold the bank's lock until the transaction ends. Default: when `access` is writer or owner. */
  lock?: boolean;
  /** Create the bank if the name is new and the actor may. */
  create?: boolean;
}

const BANK_COLUMNS = columnList(bankColumns);
const MAX_REMEMBERED = 10_000;

type Found = Omit<OpenedBank, "kind">;

export function bankNotFound(ref: string, near?: NearBank): CairnError {
  return new CairnError(
    "not_found",
    `No bank ${JSON.stringify(ref)} is within your reach. ${near?.question ?? "Check its id or name; a shared bank goes by its id."}`,
    { missing: "bank", ...(near && { near: near.ref }) },
  );
}

function matching(actor: Actor, ref: string): SQL {
  if (isUuid(ref)) return sql`banks.id = ${ref}`;
  return actor.account ? sql`banks.owner_id = ${actor.account.id} and banks.name = ${ref}` : sql`false`;
}

/** It includes who asks, so that nobody waits for a bank that they cannot see. */
function lockName(actor: Actor, condition: SQL): string {
  return JSON.stringify([actor.account?.id, actor.key?.banks, actor.key?.user, render(condition).values]);
}

/**
 * A bank's state is found by its id, which a name does not give. So the id that the same question led to last time is
 * tried first. It is only a hint, as the statement still tests the condition and the actor's role.
 */
async function readBank(ctx: Context, condition: SQL, question: string, lock: boolean): Promise<Found[]> {
  const role = roleIn(ctx.actor);
  const isWanted = sql`${condition} and ${role} is not null`;
  async function read(id: string): Promise<Found[]> {
    const hasWaited = sql`not (bank_states.xmin = (select seen.xmin from bank_states seen where seen.bank_id = ${id}))`;
    const [row] = await runPrepared<Found & { has_waited: boolean }>(
      ctx,
      sql`select ${BANK_COLUMNS}, ${role} as role, ${lock ? hasWaited : sql`false`} as has_waited
        from banks join bank_states on ${IS_ITS_STATE}
        where bank_states.bank_id = ${id} and ${isWanted} ${lock ? sql`for no key update of bank_states` : sql``}`,
    );
    if (!row) return [];
    const { has_waited, ...found } = row;
    // Only the state is read afresh after a wait, and whoever held the lock may have renamed the bank.
    return has_waited ? read(id) : [found];
  }
  const hints = resource(ctx.cairn, "bank-ids", () => new LRUCache<string, string>({ max: MAX_REMEMBERED }));
  const hint = hints.get(question);
  const hinted = hint === undefined ? [] : await read(hint);
  if (hinted.length > 0) return hinted;
  hints.delete(question);
  const [named] = await runPrepared<{ id: string }>(ctx, sql`select id from banks where ${isWanted}`);
  if (!named) return [];
  hints.set(question, named.id);
  return read(named.id);
}

/** Opens the bank that a condition on `banks` picks, or gives null if there is none that the actor can see. */
export async function findBankWhere(
  ctx: Context,
  condition: SQL,
  need: BankNeed,
): Promise<BankContext | null> {
  const lock = need.lock ?? (need.access === "writer" || need.access === "owner");
  const name = lockName(ctx.actor, condition);
  const find = (): Promise<Found[]> => lookUpBanks(ctx, () => readBank(ctx, condition, name, lock));
  const [row] = await (lock ? takeLock(ctx, name, find) : find());
  if (!row) return null;

  const bank: OpenedBank = { ...row, kind: kindOf(row) };
  if (BANK_ROLES.indexOf(bank.role) < BANK_ROLES.indexOf(need.access)) {
    if (ctx.actor.type === "anonymous") throw noCredential();
    const wanted =
      need.access === "owner" ? "Only its owner can do this." : `Ask its owner for ${need.access} access.`;
    const standing =
      bank.role === "public"
        ? "can only read this public bank's memories"
        : `are a ${bank.role} of this bank`;
    throw new CairnError("forbidden", `You ${standing}. ${wanted}`, { role: bank.role });
  }
  return inBank(ctx, bank, lock);
}

export function mayCreateBank(actor: Actor, name: string): boolean {
  if (!actor.account || !bindingAllows(actor, name)) return false;
  if (actor.type !== "key" || !isLimited(actor)) return true;
  return actor.key.banks === null && actor.key.user !== null && name === userBankName(actor.key.user);
}

/** Opens for writing a bank whose row of `banks` this transaction has just added. */
export async function beginBank(ctx: Context, bank: Omit<OpenedBank, "changed_at">): Promise<BankContext> {
  await ctx.db.insert(bankStates).values({ bank_id: bank.id, changed_at: bank.created_at });
  return inBank(ctx, { ...bank, changed_at: bank.created_at }, true);
}

/** Adds a bank for the actor's account. Gives null if they have one of that name. */
export async function insertBank(ctx: Context, name: string): Promise<BankContext | null> {
  const problem = BankName.safeParse(name).error?.issues[0]?.message;
  if (problem) throw new CairnError("invalid_input", `bank: a new bank's name ${problem}.`);
  if (!ctx.actor.account) throw noCredential();
  const insert = ctx.db
    .insert(banks)
    .values({
      id: randomUUID(),
      owner_id: ctx.actor.account.id,
      name,
      created_at: ctx.now,
    })
    .onConflictDoNothing()
    .returning();
  const [row] = await takeLock(ctx, lockName(ctx.actor, matching(ctx.actor, name)), () => insert.execute());
  if (!row) return null;
  const created = await beginBank(ctx, { ...row, kind: kindOf(row), role: "owner" });
  created.record({ kind: "bank.created" });
  return created;
}

/** Opens a bank by id or by the name of one of the actor's own. Gives null if there is none that they can see. */
export async function findBank(ctx: Context, ref: string, need: BankNeed): Promise<BankContext | null> {
  const find = (): Promise<BankContext | null> => findBankWhere(ctx, matching(ctx.actor, ref), need);
  const found = await find();
  const creates =
    need.create && !isUuid(ref) && can(ctx.actor, "memory:propose") && mayCreateBank(ctx.actor, ref);
  if (found || !creates) return found;
  const near = ctx.warn && (await findNearBank(ctx, ref));
  if (near) ctx.warn?.(`This made a new bank, ${JSON.stringify(ref)}. ${near.question}`);
  // If another request created it first, that one has committed by now.
  return (await insertBank(ctx, ref)) ?? find();
}

/** "Not yours" and "not there" give the same 404. */
export async function openBank(ctx: Context, ref: string, need: BankNeed): Promise<BankContext> {
  const opened = await findBank(ctx, ref, need);
  if (!opened) throw bankNotFound(ref, await findNearBank(ctx, ref));
  return opened;
}

/** Opens several banks for writing, each once, in the order given. */
export async function openBanksForWriting(ctx: Context, refs: readonly string[]): Promise<BankContext[]> {
  const need: BankNeed = { access: "writer", create: true };
  if (refs.length === 1) return [await openBank(ctx, refs[0] as string, need)];

  // Creating in name order and locking in id order keeps two such requests from deadlocking.
  const idOf = new Map<string, string>();
  for (const ref of [...new Set(refs)].sort()) {
    idOf.set(ref, (await openBank(ctx, ref, { ...need, lock: false })).bank.id);
  }
  const locked = new Map<string, BankContext>();
  for (const id of [...new Set(idOf.values())].sort()) locked.set(id, await openBank(ctx, id, need));
  return [...new Set(refs.map((ref) => locked.get(idOf.get(ref) as string) as BankContext))];
}

export function inBank(ctx: Context, bank: OpenedBank, locked: boolean): BankContext {
  if (locked) markLocked(ctx, bank);
  // Read after the lock is won, and never before the last write, so that a bank's times follow commit order.
  const now = locked ? new Date(Math.max(ctx.cairn.clock().getTime(), bank.changed_at.getTime())) : ctx.now;
  ctx.openedBanks.add(bank.id);
  const record = (event: EventInput = {}): void => {
    ctx.pendingEvents.push({ ...event, bank_id: bank.id, at: now });
  };
  return { ...ctx, bank, now, record };
}
