import { gt, sql } from "drizzle-orm";
import { noticeBatches } from "@/lib/db/schema/notices";
import { type Cairn, resource } from "../context/cairn";
import type { Db } from "../context/context";
import type { Notice } from "../context/notice-set";

/** Whoever is further behind than this reads everything again. */
export const BATCHES_KEPT = 200;

export interface Batch {
  turn: number;
  notices: Notice[];
}

/** The latest batches. Their turns have no gaps, and none can be read before those that precede it. */
export interface NoticeLog {
  append(notices: Notice[]): Promise<void>;
  after(turn: number): Promise<Batch[]>;
  lastTurn(): Promise<number>;
}

/** A table rather than LISTEN, which a pooler does not pass on. */
function sharedLog(db: Db): NoticeLog {
  const last = sql`select coalesce(max(turn), 0) as turn from notice_batches`;
  return {
    async append(notices) {
      // A sequence would not follow commit order. If another process takes the same turn, this takes the next.
      for (;;) {
        const { rows } = await db.execute(sql`
          with last as (${last}), added as (
            insert into notice_batches select turn + 1, ${JSON.stringify(notices)}::jsonb from last
            on conflict do nothing returning turn
          ), pruned as (
            delete from notice_batches where turn <= (select turn from added) - ${BATCHES_KEPT}
          )
          select set_config('synchronous_commit', 'off', true) from added`);
        if (rows.length > 0) return;
      }
    },
    after: (turn) =>
      db.select().from(noticeBatches).where(gt(noticeBatches.turn, turn)).orderBy(noticeBatches.turn),
    lastTurn: async () => Number((await db.execute(last)).rows[0]?.turn),
  };
}

/** One process owns an embedded database, so its one connection is spared. */
function ownLog(): NoticeLog {
  // Past any turn from before a restart.
  let last = Date.now();
  let batches: Batch[] = [];
  return {
    async append(notices) {
      batches = [...batches.slice(1 - BATCHES_KEPT), { turn: ++last, notices }];
    },
    after: async (turn) => batches.filter((batch) => batch.turn > turn),
    lastTurn: async () => last,
  };
}

export function noticeLogOf(cairn: Cairn): NoticeLog {
  const { engine, db } = cairn.database;
  return resource(cairn, "notice-log", () => (engine === "embedded" ? ownLog() : sharedLog(db)));
}
