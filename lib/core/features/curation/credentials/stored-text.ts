import { type SQL, sql } from "drizzle-orm";
import type { CredentialSource } from "@/lib/contract/schemas/health";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { visible } from "@/lib/core/memory/rows/lookup";

/** One row's text, with the memory, proposal or thread that it belongs to. */
export type StoredText = {
  source: CredentialSource;
  id: string;
  /** Tells the rows of one owner apart. */
  part: string | number;
  name: string;
  is_history: boolean;
  contents: unknown;
};

const PAGE_ROWS = 500;
const PAGE_BYTES = 4_000_000;

function places(ctx: BankContext): SQL[] {
  const bank = ctx.bank.id;
  const proposalIsReadable = can(ctx.actor, "memory:sensitive")
    ? sql`true`
    : sql`not p.is_sensitive and not exists (select from memories m where m.bank_id = ${bank} and m.id = p.memory_id and m.is_sensitive)`;
  return [
    sql`select 'memory' as source, id, 0 as part, key as name, false as is_history,
          jsonb_build_array(value, summary, description, tags, metadata, key, parent_key, document_id, run_id, source_task_id) as contents
        from memories where ${visible(ctx)}`,
    sql`select 'memory' as source, v.memory_id as id, v.version as part, memories.key as name, true as is_history,
          jsonb_build_array(v.value, v.summary, v.description, v.tags, v.metadata, v.parent_key) as contents
        from memory_versions v join memories on memories.bank_id = v.bank_id and memories.id = v.memory_id
        where v.bank_id = ${bank} and ${visible(ctx)}`,
    // Those who cannot review do not see others' proposals.
    sql`select 'proposal' as source, id, 0 as part, key as name, false as is_history, jsonb_build_array(changes, key) as contents
        from proposals p where bank_id = ${bank} and ${can(ctx.actor, "memory:review") ? proposalIsReadable : sql`false`}`,
    sql`select 'thread' as source, id, 0 as part, coalesce(title, id::text) as name, false as is_history, jsonb_build_array(title, metadata) as contents
        from threads where bank_id = ${bank}`,
    sql`select 'thread' as source, m.thread_id as id, m.id as part, coalesce(t.title, t.id::text) as name, false as is_history,
          jsonb_build_array(m.content_json::jsonb, m.metadata, m.provenance) as contents
        from messages m join threads t on t.bank_id = m.bank_id and t.id = m.thread_id where m.bank_id = ${bank}`,
  ];
}

/** The text of a bank that the actor may read, a few megabytes at a time. `among` is a condition on its `id`. */
export async function* storedText(ctx: BankContext, among: SQL): AsyncGenerator<StoredText> {
  for (const place of places(ctx)) {
    let after = sql`true`;
    for (;;) {
      const { rows } = await ctx.db.execute<StoredText>(sql`
        select source, id, part, name, is_history, contents from (
          select *, sum(octet_length(contents::text)) over (order by id, part rows between unbounded preceding and 1 preceding) as bytes_before
          from (select * from (${place}) place where ${among} and ${after} order by id, part limit ${firstRows(PAGE_ROWS)}) page
        ) sized where coalesce(bytes_before, 0) < ${PAGE_BYTES} order by id, part`);
      const last = rows.at(-1);
      if (!last) break;
      yield* rows;
      after = sql`id >= ${last.id} and (id > ${last.id} or part > ${last.part})`;
    }
  }
}
