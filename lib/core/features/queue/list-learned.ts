import { and, desc, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/queue";
import { reachableBanks } from "@/lib/core/kernel/access/bank-role";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { IN_FORCE } from "@/lib/core/memory/rows/live";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { isFact } from "@/lib/core/recall/pairs/facts";
import { eachBank } from "@/lib/db/by-bank";
import { AS_WRITTEN } from "@/lib/db/planner";
import { bankStates, banks, IS_ITS_STATE } from "@/lib/db/schema/banks";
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
    const active = await ctx.db
      .select({ id: banks.id, name: banks.name })
      .from(banks)
      .innerJoin(bankStates, IS_ITS_STATE)
      .where(and(reachableBanks(ctx.actor), IS_CURATED))
      .orderBy(desc(bankStates.changed_at))
      .limit(BANKS_READ);
    const names = new Map(active.map(({ id, name }) => [id, name]));
    const { rows } = await ctx.db.execute<{ bank_id: string; id: string }>(sql`
      select bank.bank_id, learned.id from ${eachBank([...names.keys()])} bank, lateral (
        select id, written_at from (
          select * from memories where bank_id = bank.bank_id order by updated_at desc, id desc limit ${firstRows(ROWS_READ)}
        ) memories
        where author->>'type' <> 'account' and ${IN_FORCE} and ${readableBy(ctx)} and ${isFact(sql`bank.bank_id`)} and not exists (
          select from junk_memories junk where junk.bank_id = bank.bank_id and junk.memory_id = memories.id ${AS_WRITTEN})
      ) learned
      order by learned.written_at desc, learned.id desc limit ${SHOWN + 1}`);
    const latest = rows.slice(0, SHOWN);
    const memoryOf = await readShown(ctx, latest, LINE_CHARS);
    return {
      memories: latest.flatMap(({ bank_id, id }) => {
        const memory = memoryOf(bank_id, id);
        return memory ? { ...memory, bank_name: names.get(bank_id) ?? "" } : [];
      }),
      has_more: rows.length > SHOWN,
    };
  },
  { ignoresTraces: true },
);
