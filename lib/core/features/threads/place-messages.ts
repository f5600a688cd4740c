import { sql } from "drizzle-orm";
import { isSummary } from "@/lib/contract/summaries";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { MessageRow, ThreadRow } from "@/lib/db/schema/store";
import { toMessage } from "./present";
import { inThread } from "./thread-lookup";
import type { Placed } from "./write-messages";

export interface SentMessage {
  row: MessageRow;
  isDated: boolean;
}

/** The latest time that a message follows. Of those with one time it goes last, and a summary first. */
function followsUpTo(row: MessageRow): number {
  return row.created_at.getTime() - (isSummary(toMessage(row)) ? 1 : 0);
}

/** For each time, the position of the last stored message that is no later. Reads the thread back to the earliest. */
async function lastPositionsAt(
  ctx: BankContext,
  thread: ThreadRow,
  times: number[],
): Promise<Map<number, number>> {
  if (times.length === 0) return new Map();
  const storedTime = sql`extract(epoch from created_at) * 1000`;
  const { rows } = await ctx.db.execute<{ time: number; position: number }>(sql`
    select time::float8, coalesce(position, 0) as position from (
      select time, is_wanted, max(position) over (order by time) as position from (
        select ${storedTime} as time, position, false as is_wanted from messages
        where ${inThread(ctx, thread.id)} and position >= coalesce((
          select position from messages where ${inThread(ctx, thread.id)} and ${storedTime} <= ${Math.min(...times)}
          order by position desc limit 1), 0)
        union all
        select unnest(${sql.param(times)}::numeric[]), null, true
      ) as moments
    ) as reached where is_wanted`);
  return new Map(rows.map(({ time, position }) => [time, position]));
}

/** Where new messages go, as if they were added one by one: by its time if it has one, else at the end. */
export async function placeMessages(
  ctx: BankContext,
  thread: ThreadRow,
  sent: SentMessage[],
): Promise<Placed[]> {
  const times = sent.map(({ row, isDated }) => (isDated ? followsUpTo(row) : undefined));
  const lastAt = await lastPositionsAt(
    ctx,
    thread,
    times.filter((time) => time !== undefined),
  );
  const placed: Placed[] = [];
  for (const [index, { row }] of sent.entries()) {
    const time = times[index];
    if (time === undefined) {
      placed.push({ row, after: thread.message_count });
      continue;
    }
    const stored = lastAt.get(time) ?? 0;
    const last = placed.findLastIndex(
      (other) => other.after < stored || other.row.created_at.getTime() <= time,
    );
    placed.splice(last + 1, 0, { row, after: Math.max(stored, placed[last]?.after ?? 0) });
  }
  return placed;
}
