import { and, eq, sql } from "drizzle-orm";
import type { ToolOp } from "@/lib/contract/schemas/memory-tool";
import { findThread } from "@/lib/core/features/threads/thread-lookup";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { isStatement, saidOf } from "@/lib/core/memory/rows/statements";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { bankStates, banks, IS_ITS_STATE } from "@/lib/db/schema/banks";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { TO_WRITE } from "../banks";
import { isCurrentFact } from "../facts";
import { type Gist, holdsWhatChanged, repeats, restates, reveals } from "./gist";
import { gistOfFact, readShortFacts, readStatements } from "./lookup";

const MOST_SESSIONS_SEARCHED = 100;

export interface MadeCall {
  op: ToolOp;
  userCtx: BankContext;
  sessionCtx: BankContext | null;
  before: MemoryRow | undefined;
  after: MemoryRow;
}

/**
 * One thing can be held twice: in the user's words, and in the model's. So a fact that the model records takes the place
 * of the statement that it restates, and one that it changes or forgets takes its copies along. Gives how many went.
 */
export function followToolCall(call: MadeCall): Promise<number> {
  return call.op === "forget" ? forgetCopies(call) : retireStatements(call);
}

async function retireStatements({ userCtx, sessionCtx, before, after }: MadeCall): Promise<number> {
  const statements = await readStatements(userCtx);
  if (statements.length === 0) return 0;
  const [old, now] = [before && gistOfFact(before), gistOfFact(after)];
  // What the model files under this session is no reason to drop what the user said in another.
  const isInScope = (row: MemoryRow): boolean =>
    after.bank_id === userCtx.bank.id || saidOf(row)?.in_sessions.join() === sessionCtx?.bank.id;
  const isOutdated = (gist: Gist): boolean =>
    old !== undefined && reveals(gist, old) && holdsWhatChanged(gist, old, now);
  const retired = statements.filter(
    ({ row, gist }) => row.id !== after.id && isInScope(row) && (restates(now, gist) || isOutdated(gist)),
  );
  // This is upkeep of the call that was allowed, so it needs no right to forget.
  const rows = retired.map(({ row }) => row).filter(({ is_locked }) => !is_locked);
  return archive(userCtx, rows, "bypass");
}

async function forgetCopies({ userCtx, sessionCtx, after }: MadeCall): Promise<number> {
  const forgotten = gistOfFact(after);
  const statements = (await readStatements(userCtx)).filter(({ gist }) => reveals(gist, forgotten));
  const isOfUser = after.bank_id === userCtx.bank.id;
  const copies = statements.filter(({ row }) => isOfUser || saidOf(row)?.in_sessions.includes(after.bank_id));
  let count = await archive(
    userCtx,
    copies.map(({ row }) => row),
    "review",
  );

  // Outside a chat, each fact was recorded on purpose and is forgotten only by name.
  const isChat = isStatement(after) || (sessionCtx && (await findThread(sessionCtx, sessionCtx.bank.id)));
  if (!isOfUser || !isChat) return count;
  for (const ctx of [userCtx, ...(await sessionsWithFacts(userCtx))]) {
    const same = (await readShortFacts(ctx)).filter(
      ({ row, gist }) => !isStatement(row) && repeats(gist, forgotten),
    );
    count += await archive(
      ctx,
      same.map(({ row }) => row),
      "review",
    );
  }
  return count;
}

/** The most recently active of them. */
async function sessionsWithFacts(userCtx: BankContext): Promise<BankContext[]> {
  const hasFacts = sql`(select true from ${memories} where ${memories.bank_id} = ${bankStates.bank_id} and ${isCurrentFact(userCtx)} limit 1)`;
  const found = await userCtx.db
    .select({ id: banks.id })
    .from(banks)
    .innerJoin(bankStates, IS_ITS_STATE)
    .where(and(eq(banks.parent_id, userCtx.bank.id), hasFacts))
    .orderBy(sql`${bankStates.changed_at} desc`)
    .limit(MOST_SESSIONS_SEARCHED);
  const opened: (BankContext | null)[] = [];
  for (const { id } of found) opened.push(await findBank(userCtx, id, TO_WRITE));
  return opened.filter((session) => session !== null);
}

async function archive(ctx: BankContext, rows: MemoryRow[], hold: "review" | "bypass"): Promise<number> {
  const revisions = rows.map((current) => ({ current, fields: { is_archived: true } }));
  return (await reviseMemories(ctx, revisions, { hold })).memories.length;
}
