import { createHash } from "node:crypto";
import { eq, inArray, lt, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { throttles } from "@/lib/db/schema/throttles";
import type { Cairn } from "../context/cairn";
import { passingDb } from "./passing";

export interface Window {
  /** The count so far, with this amount. */
  used: number;
  ends_at: Date;
}

// These take their own connection, so that a rollback cannot undo a count. Call them outside a transaction.

/** Adds to a count that all processes share. Its window opens at the first use. */
export async function count(
  cairn: Cairn,
  subject: string,
  amount: number,
  windowMs: number,
): Promise<Window> {
  const now = cairn.clock();
  const isOver = sql`${throttles.ends_at} <= ${now.toISOString()}`;
  const [window] = await passingDb(cairn)
    .insert(throttles)
    .values({ subject, used: amount, ends_at: new Date(now.getTime() + windowMs) })
    .onConflictDoUpdate({
      target: throttles.subject,
      set: {
        used: sql`excluded.used + case when ${isOver} then 0 else ${throttles.used} end`,
        ends_at: sql`case when ${isOver} then excluded.ends_at else ${throttles.ends_at} end`,
      },
    })
    .returning({
      used: throttles.used,
      ends_at: throttles.ends_at,
      // Reads are counted too, and should not wait for the disk.
      unsynced: sql`set_config('synchronous_commit', 'off', true)`,
    });
  const { used, ends_at } = window as Window;
  return { used, ends_at };
}

export async function uncount(cairn: Cairn, subject: string): Promise<void> {
  await passingDb(cairn)
    .update(throttles)
    .set({ used: sql`greatest(${throttles.used} - 1, 0)` })
    .where(eq(throttles.subject, subject));
}

export async function pruneCounts(cairn: Cairn): Promise<void> {
  const { db } = cairn.database;
  const over = db
    .select({ subject: throttles.subject })
    .from(throttles)
    .where(lt(throttles.ends_at, cairn.clock()))
    .for("update", { skipLocked: true });
  await db.delete(throttles).where(inArray(throttles.subject, over));
}

/** Bounds a subject's length, and keeps whatever was typed into a sign-in form out of the table. */
export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

export function tooFast(cairn: Cairn, problem: string, until: Date): CairnError {
  const retry_after = Math.max(1, Math.ceil((until.getTime() - cairn.clock().getTime()) / 1000));
  const wait =
    retry_after > 90
      ? `${Math.ceil(retry_after / 60)} minutes`
      : `${retry_after} second${retry_after === 1 ? "" : "s"}`;
  return new CairnError("rate_limited", `${problem} Try again in ${wait}.`, { retry_after });
}
