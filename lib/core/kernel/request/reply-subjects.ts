import { createHash } from "node:crypto";
import { sql } from "drizzle-orm";
import { isPlainObject } from "@/lib/contract/json";
import { isUuid } from "@/lib/contract/schemas/common";
import { anyOf } from "@/lib/db/by-bank";
import { probed } from "@/lib/db/planner";
import { idempotentReplies } from "@/lib/db/schema/keys";
import type { BankContext, Context } from "../context/context";

// A reply that is stored for retries is sealed, so it cannot be searched. It is filed under its subjects instead:
// the ids of the banks, memories, threads and messages whose text it may hold.

/** Takes the place of a reply whose subject has gone. The row stays, or a retry would write the text again. */
export const FORGOTTEN_REPLY = "forgotten";

const CONTENTS = new Set(["value", "metadata", "content"]);
const NAMES_KEYS = /^(\w+_)?keys?$|^(changed|conflicts|depends_on)$/;

export function messageSubject(threadId: string, messageId: string): string {
  return createHash("sha256")
    .update(threadId + messageId)
    .digest("base64url");
}

function anythingIn(bankId: string): string {
  return `${bankId}/*`;
}

function namesIn(reply: unknown): { ids: Set<string>; keys: Set<string> } {
  const [ids, keys] = [new Set<string>(), new Set<string>()];
  const visit = (part: unknown, field: string): void => {
    if (typeof part === "string") {
      if (isUuid(part)) ids.add(part);
      if (NAMES_KEYS.test(field)) keys.add(part);
    } else if (Array.isArray(part)) {
      for (const item of part) visit(item, field);
    } else if (isPlainObject(part)) {
      if (typeof part.thread_id === "string" && typeof part.id === "string")
        ids.add(messageSubject(part.thread_id, part.id));
      for (const [name, item] of Object.entries(part)) if (!CONTENTS.has(name)) visit(item, name);
    }
  };
  visit(reply, "");
  return { ids, keys };
}

/** `quotesAnything` is for a reply that shows text without saying whose it is. */
export async function subjectsOf(
  ctx: Context,
  reply: unknown,
  bankIds: string[],
  quotesAnything = false,
): Promise<string[]> {
  const { ids, keys } = namesIn(reply);
  if (keys.size > 0 && bankIds.length > 0) {
    const { rows } = await ctx.db.execute<{ id: string }>(sql`
      select id from memories where ${anyOf(sql`bank_id`, bankIds)} and ${probed(sql`key`, "text", [...keys])}`);
    for (const { id } of rows) ids.add(id);
  }
  return [...new Set([...ids, ...bankIds, ...(quotesAnything ? bankIds.map(anythingIn) : [])])];
}

/** An expired memory is gone at once, though its row waits for the next sweep. */
export async function hasExpiredSubject(
  ctx: Context,
  bankIds: string[],
  subjects: string[],
): Promise<boolean> {
  const { rows } = await ctx.db.execute(sql`
    select from memories where ${anyOf(sql`bank_id`, bankIds)} and expires_at <= ${ctx.now.toISOString()}
      and id::text = any(${sql.param(subjects)}::text[]) limit 1`);
  return rows.length > 0;
}

/** Destroys the stored replies that are about any of these, whichever account they were for. */
export async function forgetReplies(ctx: BankContext, subjects: string[]): Promise<void> {
  if (subjects.length === 0) return;
  await ctx.db
    .update(idempotentReplies)
    .set({ sealed: FORGOTTEN_REPLY, subjects: [] })
    .where(
      sql`${idempotentReplies.subjects} && ${sql.param([...subjects, anythingIn(ctx.bank.id)])}::text[]`,
    );
}
