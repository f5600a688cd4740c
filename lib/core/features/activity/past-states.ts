import { type SQL, sql } from "drizzle-orm";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { visible } from "@/lib/core/memory/rows/lookup";
import { containsText } from "@/lib/core/memory/rows/search-text";
import { AS_WRITTEN } from "@/lib/db/planner";

export function moment(time: string | Date): SQL {
  return sql`${new Date(time).toISOString()}::timestamptz`;
}

/** The state at a moment of the row of `memories` in the query, or null if it did not exist. */
function stateAt(ctx: BankContext, at: SQL): SQL {
  // A later delete means that the id came back by an import, as another memory.
  return sql`(
    select case when kind <> 'deleted' then after end from events
    where bank_id = ${ctx.bank.id} and memory_id = "memories"."id" and (at <= ${at} or kind = 'deleted')
    order by id desc limit 1)`;
}

/** A subquery of the memories that the actor may see: `id`, `key`, `version`, and `earlier` and `later` states. */
export function statesAt(ctx: BankContext, earlier: SQL | null, later: SQL, among: SQL = sql`true`): SQL {
  const open = can(ctx.actor, "memory:sensitive")
    ? sql`true`
    : sql`not (earlier @> '{"is_sensitive": true}' or later @> '{"is_sensitive": true}') is true`;
  return sql`(
    select * from (
      select id, key, version, ${earlier ? stateAt(ctx, earlier) : sql`null::jsonb`} as earlier, ${stateAt(ctx, later)} as later
      from memories where ${visible(ctx)} and ${among} order by key ${AS_WRITTEN}
    ) as states where later is not null and ${open}
  ) as past`;
}

/** The rows of `memories` that a page of the past lists. */
export function keyFilter(
  ctx: BankContext,
  { key_contains, search }: { key_contains?: string; search?: string },
  afterKey: string | undefined,
): SQL {
  const tests = [sql`true`];
  if (key_contains) tests.push(sql`strpos(lower(key), lower(${key_contains})) > 0`);
  if (search) {
    tests.push(sql`(${containsText(sql`memories.search_text`, search)} or exists (
      select from memory_versions old
      where old.bank_id = ${ctx.bank.id} and old.memory_id = memories.id and ${containsText(sql`old.search_text`, search)}))`);
  }
  if (afterKey !== undefined) tests.push(sql`key > ${afterKey}`);
  return sql.join(tests, sql` and `);
}

/** Whether the contents of a state in `statesAt` are no longer kept. */
export function isPruned(ctx: BankContext, state: SQL): SQL {
  const version = sql`(${state} ->> 'version')::int`;
  return sql`(${version} <> past.version and (
    select version from memory_versions
    where bank_id = ${ctx.bank.id} and memory_id = past.id and version = ${version}) is null)`;
}

/** How many memories were alive at some point between two moments, and are gone now. */
export async function countGone(ctx: BankContext, from: SQL, to: SQL): Promise<number> {
  const { rows } = await ctx.db.execute<{ count: number }>(sql`
    select count(*)::int as count from (
      select memory_id, (before ->> 'expires_at')::timestamptz as expires_at from events
      where bank_id = ${ctx.bank.id} and kind = 'deleted' and at > ${from}
      union
      select id, expires_at from memories where bank_id = ${ctx.bank.id} and expires_at <= ${moment(ctx.now)}
    ) as gone
    where (expires_at is null or expires_at > ${from})
      and (select min(at) from events where bank_id = ${ctx.bank.id} and memory_id = gone.memory_id) <= ${to}`);
  return rows[0]?.count ?? 0;
}
