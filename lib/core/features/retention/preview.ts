import { type SQL, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/retention";
import type { RetentionPreview, RetentionRules } from "@/lib/contract/schemas/retention";
import { can } from "@/lib/core/kernel/access/actor";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { readsStored } from "@/lib/core/memory/read/mark-read";
import { dueUnder } from "./due";
import { accountRules, banksOnDefault, withSessions } from "./rules";
import { wholeAccountOf } from "./settings";

const LISTED = 50;

const PREVIEWING = { transaction: "snapshot", prepare: async (cairn: Cairn) => readsStored(cairn) } as const;

type DueRow = {
  bank_id: string;
  id: string;
  label: string;
  at_ms: number;
  total: number;
  is_sensitive?: boolean;
};

async function preview(ctx: Context, rules: RetentionRules, bankIds: SQL): Promise<RetentionPreview> {
  const mayRead = (row: DueRow): boolean =>
    can(ctx.actor, row.is_sensitive ? "memory:sensitive" : "memory:read");
  const effects: RetentionPreview["effects"] = [];
  for (const [effect, due] of dueUnder(rules, bankIds, ctx.now)) {
    const { rows } = await ctx.db.execute<DueRow>(sql`
      select *, (extract(epoch from at) * 1000)::float as at_ms, (count(*) over ())::int as total
      from (${due}) due order by at, id limit ${LISTED}`);
    const items = rows
      .filter(mayRead)
      .map(({ bank_id, id, label, at_ms }) => ({ bank_id, id, label, at: new Date(at_ms).toISOString() }));
    effects.push({ effect, count: rows[0]?.total ?? 0, items });
  }
  return { effects };
}

export const previewRetention = implement(
  contract.previewRetention,
  async (ctx, { rules }) =>
    preview(ctx, rules ?? (await accountRules(ctx.db, ctx.bank.owner_id)).rules, withSessions(ctx.bank.id)),
  PREVIEWING,
);

export const previewDefaultRetention = implement(
  contract.previewDefaultRetention,
  (ctx, { rules }) => preview(ctx, rules, banksOnDefault(wholeAccountOf(ctx))),
  PREVIEWING,
);
