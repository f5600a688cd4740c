import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Json } from "@/lib/contract/json";
import { inThread, isThread, requireThread } from "@/lib/core/features/threads/thread-lookup";
import { replaceMessage } from "@/lib/core/features/threads/write-messages";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { Redactor } from "@/lib/core/memory/gate/redactor";
import { forgetQueries } from "@/lib/core/recall/traces/forget-queries";
import { anyOf } from "@/lib/db/by-bank";
import { checks } from "@/lib/db/schema/recall";
import { proposals } from "@/lib/db/schema/review";
import { messages, threads } from "@/lib/db/schema/store";

const MESSAGES_AT_ONCE = 100;

/** Whether a text or JSON column holds one of the secrets found so far, in any case. */
export function holdsSecret(column: SQLWrapper, redactor: Redactor): SQL {
  const forms = [...redactor.secrets.keys()].flatMap((secret) => [
    secret,
    JSON.stringify(secret).slice(1, -1),
  ]);
  return sql`exists (select from unnest(${sql.param([...new Set(forms)])}::text[]) secret where strpos(lower((${column})::text), lower(secret)) > 0)`;
}

/** Gives how many proposals the condition picked. */
export async function scrubProposals(ctx: BankContext, condition: SQL, redactor: Redactor): Promise<number> {
  const inBank = eq(proposals.bank_id, ctx.bank.id);
  const rows = await ctx.db.select().from(proposals).where(and(inBank, condition));
  for (const { id, key, changes } of rows) {
    const stored = { key, changes };
    const redacted = redactor.redact(stored);
    if (redacted !== stored)
      await ctx.db
        .update(proposals)
        .set(redacted)
        .where(and(inBank, eq(proposals.id, id)));
  }
  return rows.length;
}

export async function scrubThread(ctx: BankContext, id: string, redactor: Redactor): Promise<void> {
  const thread = await requireThread(ctx, id);
  await ctx.db
    .update(threads)
    .set(redactor.redact({ title: thread.title, metadata: thread.metadata }))
    .where(isThread(ctx, id));
  for (let first = 1; first <= thread.message_count; first += MESSAGES_AT_ONCE) {
    const inPage = sql`${messages.position} between ${first} and ${first + MESSAGES_AT_ONCE - 1}`;
    for (const message of await ctx.db
      .select()
      .from(messages)
      .where(and(inThread(ctx, id), inPage))) {
      const stored = {
        content: JSON.parse(message.content_json) as Json,
        metadata: message.metadata,
        provenance: message.provenance,
      };
      const redacted = redactor.redact(stored);
      if (redacted === stored) continue;
      const content_json = JSON.stringify(redacted.content);
      await replaceMessage(ctx, thread, message, {
        ...message,
        ...redacted,
        content_json,
        size: content_json.length,
      });
    }
  }
}

/** Traces and recall checks keep what was asked, which may have quoted a secret without finding it. */
export async function scrubQueries(ctx: BankContext, redactor: Redactor): Promise<void> {
  const { rows } = await ctx.db.execute<{ id: string }>(sql`
    select id from traces where bank_id = ${ctx.bank.id} and ${holdsSecret(sql`concat(query, request, notes)`, redactor)}`);
  await forgetQueries(
    ctx,
    anyOf(
      sql`id`,
      rows.map(({ id }) => id),
    ),
  );

  const inBank = eq(checks.bank_id, ctx.bank.id);
  for (const { id, query } of await ctx.db
    .select()
    .from(checks)
    .where(and(inBank, holdsSecret(checks.query, redactor)))) {
    await ctx.db
      .update(checks)
      .set({ query: redactor.redact(query) })
      .where(and(inBank, eq(checks.id, id)));
  }
}
