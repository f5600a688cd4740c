import { createHash } from "node:crypto";
import { and, eq, sql } from "drizzle-orm";
import { v7 as uuidv7 } from "uuid";
import * as contract from "@/lib/contract/checks";
import { implement } from "@/lib/core/kernel/request/implement";
import { digestOf, putAside } from "@/lib/core/memory/history/set-aside";
import { checkQuery } from "@/lib/core/recall/search/query";
import { anyOf } from "@/lib/db/by-bank";
import type { PartChange } from "@/lib/db/schema/events";
import { type CheckRow, checks } from "@/lib/db/schema/recall";
import { checkContents } from "./check-contents";
import { toCheck } from "./present";

export const saveChecks = implement(contract.saveChecks, async (ctx, input) => {
  const rows = new Map<string, CheckRow>();
  for (const { query, expected, tags } of input.checks) {
    checkQuery(query, ctx.cairn.settings.limits);
    const fingerprint = createHash("sha256")
      .update(JSON.stringify([query, tags.toSorted()]))
      .digest("base64url");
    const row = { bank_id: ctx.bank.id, id: uuidv7(), fingerprint, query, tags, created_at: ctx.now };
    rows.set(fingerprint, { ...row, expected: [...new Set(expected)] });
  }
  const replaced = await ctx.db
    .select()
    .from(checks)
    .where(and(eq(checks.bank_id, ctx.bank.id), anyOf(checks.fingerprint, [...rows.keys()])));
  const earlier = new Map<string, string>();
  for (const row of replaced) earlier.set(row.id, await putAside(ctx, "check", row.id, checkContents(row)));

  const saved = await ctx.db
    .insert(checks)
    .values([...rows.values()])
    .onConflictDoUpdate({
      target: [checks.bank_id, checks.fingerprint],
      set: { expected: sql`excluded.expected` },
    })
    .returning();
  const parts = saved.map(
    (row): PartChange => ({
      kind: "check",
      id: row.id,
      before: earlier.get(row.id) ?? null,
      after: digestOf(checkContents(row)),
    }),
  );
  ctx.record({ detail: { checks: saved.length, parts } });
  return { checks: saved.map(toCheck) };
});
