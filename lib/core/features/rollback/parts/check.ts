import { and, eq, sql } from "drizzle-orm";
import { checkContents } from "@/lib/core/features/checks/check-contents";
import { digestOf, findSetAside, putAside } from "@/lib/core/memory/history/set-aside";
import { anyOf } from "@/lib/db/by-bank";
import { checks } from "@/lib/db/schema/recall";
import { type Part, type PartUndo, recordUndos } from "./part";

export const checkPart: Part = {
  async find(ctx, wanted) {
    const rows = await ctx.db.select().from(checks).where(eq(checks.bank_id, ctx.bank.id));
    const states = new Map(rows.map((row) => [row.id, digestOf(checkContents(row))]));
    const unchanged = wanted.filter(({ id, from }) => (states.get(id) ?? null) === from);
    const moving = new Set(unchanged.map(({ id }) => id));
    const asked = new Set(rows.filter(({ id }) => !moving.has(id)).map(({ fingerprint }) => fingerprint));

    const found: PartUndo[] = [];
    for (const undo of unchanged) {
      if (undo.to !== null) {
        // A bank has one check for a query, and someone may have saved another since.
        const earlier = await findSetAside(ctx, "check", undo.id, undo.to);
        if (!earlier || asked.has(String(earlier.fingerprint))) continue;
        asked.add(String(earlier.fingerprint));
      }
      found.push(undo);
    }
    return found;
  },

  async put(ctx, undos) {
    const removed = await ctx.db
      .delete(checks)
      .where(
        and(
          eq(checks.bank_id, ctx.bank.id),
          anyOf(
            checks.id,
            undos.map(({ id }) => id),
          ),
        ),
      )
      .returning();
    for (const row of removed) await putAside(ctx, "check", row.id, checkContents(row));
    for (const { id, to } of undos) {
      if (to === null) continue;
      const earlier = JSON.stringify(await findSetAside(ctx, "check", id, to));
      await ctx.db.execute(
        sql`insert into ${checks} select * from jsonb_populate_record(null::checks, ${earlier})`,
      );
    }
    recordUndos(ctx, "checks.rolled_back", undos);
  },
};
