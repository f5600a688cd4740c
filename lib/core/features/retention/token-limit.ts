import { sql } from "drizzle-orm";
import { NIL } from "uuid";
import { CHARACTERS_PER_TOKEN } from "@/lib/contract/summaries";
import { inThread } from "@/lib/core/features/threads/thread-lookup";
import { removeMessages } from "@/lib/core/features/threads/write-messages";
import { threads } from "@/lib/db/schema/store";
import { inBatches, type Sweeping } from "./sweep-log";

const THREADS_AT_ONCE = 20;
const IS_SUMMARY = sql`case when role = 'system' then content_json::json ->> 'type' is not distinct from 'summary' else false end`;

/** Drops each thread's oldest messages until the rest fit. A summary stays, as the only copy of what it replaced. */
export function limitTokens(sweep: Sweeping, maxTokens: number): Promise<void> {
  const maxSize = maxTokens * CHARACTERS_PER_TOKEN;
  let after: string = NIL;
  return inBatches(
    sweep,
    async (ctx) => {
      const tooLong = await ctx.db
        .select()
        .from(threads)
        .where(
          sql`${threads.bank_id} = ${ctx.bank.id} and ${threads.size} > ${maxSize} and ${threads.id} > ${after}`,
        )
        .orderBy(threads.id)
        .limit(THREADS_AT_ONCE);
      let dropped = 0;
      for (const thread of tooLong) {
        const { rows } = await ctx.db.execute<{ id: string }>(sql`
          select id from (
            select id, is_summary, sum(size) over (order by is_summary desc, position desc) as from_here
            from (select id, position, size, ${IS_SUMMARY} as is_summary from messages where ${inThread(ctx, thread.id)}) message
            where not is_summary or size <= ${maxSize}
          ) sized where from_here > ${maxSize} and not is_summary`);
        dropped += await removeMessages(
          ctx,
          thread,
          rows.map(({ id }) => id),
        );
      }
      await sweep.log.add(ctx, { messages_dropped: dropped });
      after = tooLong.at(-1)?.id ?? after;
      return tooLong.length;
    },
    THREADS_AT_ONCE,
  );
}
