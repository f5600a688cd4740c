import { sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import type { Change } from "@/lib/core/memory/rows/change";
import { probed } from "@/lib/db/planner";
import type { mentions } from "@/lib/db/schema/entities";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { findEntities } from "./find-entities";

/** Field names are left out: in `{"first_name": "Ada"}` the entity is Ada. */
function fieldValues(value: unknown): string[] {
  // A field that holds a sentence starts one. A bare "Ada" does not, so its capital counts.
  if (typeof value === "string") return [/^\S+ \p{Ll}/u.test(value) ? `\n${value}` : `, ${value}`];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(fieldValues) : [];
}

function proseOf({ summary, value }: MemoryRow): string {
  return [summary ?? "", typeof value === "string" ? value : fieldValues(value).join("")].join("\n");
}

/** Keeps the mentions of changed memories current. A permanent delete takes them by its foreign key. */
export async function indexEntities(ctx: BankContext, changes: Change[]): Promise<void> {
  const edited: string[] = [];
  const rows: Omit<typeof mentions.$inferInsert, "bank_id">[] = [];
  for (const { before, after } of changes) {
    if (!after || before?.version === after.version) continue;
    const prose = proseOf(after);
    if (before && proseOf(before) === prose) continue;
    if (before) edited.push(after.id);
    rows.push(...findEntities(prose).map((found) => ({ ...found, memory_id: after.id })));
  }

  if (edited.length > 0) {
    const ofEdited = probed(sql`memory_id`, "uuid", edited);
    await runPrepared(ctx, sql`delete from mentions where bank_id = ${ctx.bank.id} and ${ofEdited}`);
  }
  if (rows.length === 0) return;
  await runPrepared(
    ctx,
    sql`
    insert into mentions (bank_id, entity, memory_id, name, kind)
    select ${ctx.bank.id}, entity, memory_id, name, kind
    from json_populate_recordset(null::mentions, ${JSON.stringify(rows)})`,
  );
}
