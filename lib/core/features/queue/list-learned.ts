import { sql } from "drizzle-orm";
import * as contract from "@/lib/contract/queue";
import { reachableBanks } from "@/lib/core/kernel/access/bank-role";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { IN_FORCE } from "@/lib/core/memory/rows/live";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { IS_FACT } from "@/lib/core/recall/pairs/facts";
import { AS_WRITTEN } from "@/lib/db/planner";
import { IS_CURATED } from "./scope";
import { readShown } from "./shown";

const SHOWN = 60;
const LINE_CHARS = 300;
// These bound the work, whatever the number of banks or the size of an import.
const BANKS_READ = 20;
const ROWS_READ = 300;

export const listLearned = implement(
  contract.listLearned,
  async (ctx) => {
    const { rows } = await ctx.db.execute<{ bank_id: string; bank_name: string; id: string }>(sql`
      select bank.id as bank_id, bank.name as bank_name, learned.id
      from (
        select id, name from banks where ${reachableBanks(ctx.actor)} and ${IS_CURATED}
        order by changed_at desc limit ${firstRows(BANKS_READ)}
      ) bank, lateral (
        select id, written_at from (
          select * from memories where bank_id = bank.id order by updated_at desc, id desc limit ${firstRows(ROWS_READ)}
        ) memories
        where author->>'type' <> 'account' and ${IN_FORCE} and ${readableBy(ctx)} and ${IS_FACT} and not exists (
          select from junk_memories junk where junk.bank_id = bank.id and junk.memory_id = memories.id ${AS_WRITTEN})
      ) learned
      order by learned.written_at desc, learned.id desc limit ${firstRows(SHOWN + 1)}`);
    const latest = rows.slice(0, SHOWN);
    const memoryOf = await readShown(ctx, latest, LINE_CHARS);
    return {
      memories: latest.flatMap(({ bank_id, bank_name, id }) => {
        const memory = memoryOf(bank_id, id);
        return memory ? { ...memory, bank_name } : [];
      }),
      has_more: rows.length > SHOWN,
    };
  },
  { ignoresTraces: true },
);
