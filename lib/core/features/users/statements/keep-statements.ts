import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { isStatement, saidMetadata, saidOf } from "@/lib/core/memory/rows/statements";
import { reviseMemories, type Write, writeMemories } from "@/lib/core/memory/write/write";
import { readFact, whyReplaced } from "@/lib/core/recall/pairs/judge/judge";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { findRepeated } from "../facts";
import { gistOf, restates } from "./gist";
import { type ComparedFact, readShortFacts } from "./lookup";

/** Each one makes a version, and a user may open every session with the same words. */
const MOST_SESSIONS_NOTED = 20;

/** Saves as user memory the statements that it does not hold yet, and gives those. */
export async function keepStatements(
  userCtx: BankContext,
  sessionBankId: string,
  statements: string[],
): Promise<MemoryRow[]> {
  if (statements.length === 0 || userCtx.actor.key?.tool_policy?.record === "deny") return [];
  const known = await readShortFacts(userCtx);
  const writes: Write[] = [];
  for (const text of statements) {
    const gist = gistOf(text);
    const twin = known.find(
      (fact) => restates(fact.gist, gist) && (!isStatement(fact.row) || restates(gist, fact.gist)),
    );
    if (twin && !isOvertaken(twin.row, known)) await noteSession(userCtx, twin.row, sessionBankId);
    else if (!(await isProtected(userCtx, text)))
      writes.push({ value: text, tags: ["source:chat"], metadata: saidMetadata(text, [sessionBankId]) });
  }
  return (await writeMemories(userCtx, writes, { hold: "review" })).memories;
}

/** Someone who says Oslo, then Lima, then Oslo again has said something new. */
function isOvertaken(twin: MemoryRow, known: ComparedFact[]): boolean {
  if (!isStatement(twin)) return false;
  const earlier = readFact(String(twin.value));
  return known.some(
    ({ row }) => row.id > twin.id && isStatement(row) && whyReplaced(earlier, readFact(String(row.value))),
  );
}

/** A person has locked, corrected or hidden these very words, and a new copy would get round that. */
async function isProtected(userCtx: BankContext, text: string): Promise<boolean> {
  const repeated = await findRepeated(userCtx, text);
  return repeated !== undefined && (repeated.is_locked || repeated.is_sensitive);
}

async function noteSession(userCtx: BankContext, current: MemoryRow, sessionBankId: string): Promise<void> {
  const sessions = saidOf(current)?.in_sessions ?? [];
  const isNew = !sessions.includes(sessionBankId) && sessions.length < MOST_SESSIONS_NOTED;
  if (!isNew || !isStatement(current) || current.is_locked || !can(userCtx.actor, "memory:write")) return;
  const metadata = { ...current.metadata, ...saidMetadata(current.value, [...sessions, sessionBankId]) };
  await reviseMemories(userCtx, [{ current, fields: { metadata } }], { hold: "bypass" });
}
