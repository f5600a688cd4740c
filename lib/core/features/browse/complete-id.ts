import { and, eq, type SQL, sql } from "drizzle-orm";
import type { IdKind } from "@/lib/contract/schemas/short-id";
import * as contract from "@/lib/contract/short-ids";
import { type Feed, openFeed, shownIn } from "@/lib/core/features/activity/select-events";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { banks } from "@/lib/db/schema/banks";

const MOST_LISTED = 10;
const IS_UUID = "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$";

interface Source {
  table: string;
  column: string;
  shown?: (ctx: Context, feed: Feed) => SQL;
}

const ofEvents = (column: string): Source => ({
  table: "events",
  column,
  shown: (ctx, feed) => shownIn(ctx, {}, feed.nameOf(sql`"events"."bank_id"`)),
});

const SOURCES: Record<Exclude<IdKind, "bank">, Source> = {
  memory_key: { table: "memories", column: "key", shown: readableBy },
  memory: { table: "memories", column: "id", shown: readableBy },
  proposal: { table: "proposals", column: "id" },
  thread: { table: "threads", column: "id" },
  dismissed_finding: { table: "dismissed_findings", column: "finding_id" },
  actor: ofEvents("actor_id"),
  request: ofEvents("request_id"),
  run: ofEvents("run_id"),
};

export const completeId = implement(contract.completeId, async (ctx, { kind, part, bank }) => {
  const feed = await openFeed(ctx, bank);
  const digits = part.toLowerCase();
  const fits = (id: SQL): SQL =>
    sql`(starts_with(${id}, ${digits}) or right(${id}, ${digits.length}) = ${digits})`;

  if (kind === "bank") {
    const isNamed = and(
      feed.banks,
      eq(banks.name, part),
      sql`${banks.owner_id} = ${ctx.actor.account?.id ?? null}`,
    );
    const find = (where: SQL | undefined): Promise<{ id: string }[]> =>
      ctx.db.select({ id: banks.id }).from(banks).where(where).orderBy(banks.id).limit(MOST_LISTED);
    const named = await find(isNamed);
    const found = named.length > 0 ? named : await find(and(feed.banks, fits(sql`${banks.id}::text`)));
    return { ids: found.map(({ id }) => id) };
  }

  const { table, column, shown } = SOURCES[kind];
  const id = sql`${sql.identifier(column)}::text`;
  // A key or a run that someone named is never shortened: `2026-03` does not stand for `2026-03-standup`.
  const isGenerated = kind === "memory_key" || kind === "run" ? sql`${id} ~ ${IS_UUID}` : sql`true`;
  const { rows } = await ctx.db.execute<{ id: string }>(sql`
    select distinct ${id} as id, ${id} = ${part} as is_exact from ${sql.identifier(table)}
    where ${feed.covers(sql`bank_id`)}
      and (${id} = ${part} or (${fits(id)} and ${isGenerated})) and ${shown?.(ctx, feed) ?? sql`true`}
    order by 2 desc, 1 limit ${MOST_LISTED}`);
  const ids = rows.map((row) => row.id);
  return { ids: ids.includes(part) ? [part] : ids };
});
