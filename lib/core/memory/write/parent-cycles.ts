import { sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { memories } from "@/lib/db/schema/memories";
import type { Change } from "../rows/change";

/** Refuses stored changes that made a memory its own ancestor. */
export async function refuseParentCycles(ctx: BankContext, changes: Change[]): Promise<void> {
  const moved = changes.flatMap(({ before, after }) =>
    after?.parent_key && after.parent_key !== before?.parent_key ? [after] : [],
  );
  if (moved.length === 0) return;

  const { rows } = await ctx.db.execute<{ key: string; parent: string | null }>(sql`
    with recursive ancestor (key) as (
      select unnest(${sql.param([...new Set(moved.map((memory) => memory.parent_key))])}::text[]) collate "C"
      union
      select (select parent_key from ${memories} where bank_id = ${ctx.bank.id} and key = ancestor.key)
      from ancestor where ancestor.key is not null
    )
    select key, (select parent_key from ${memories} where bank_id = ${ctx.bank.id} and key = ancestor.key) as parent
    from ancestor where key is not null`);
  const parentOf = new Map(rows.map((row) => [row.key, row.parent]));

  const reachesRoot = new Set<string>();
  for (const start of parentOf.keys()) {
    const path = new Set<string>();
    for (let key: string | null | undefined = start; key && !reachesRoot.has(key); key = parentOf.get(key)) {
      if (path.has(key)) {
        const cycle = [...[...path].slice([...path].indexOf(key)).slice(0, 10), key].map((step) =>
          JSON.stringify(step),
        );
        throw new CairnError(
          "invalid_input",
          `parent_key would make a cycle: ${cycle.join(" -> ")}. Choose another parent.`,
        );
      }
      path.add(key);
    }
    for (const key of path) reachesRoot.add(key);
  }
}
