import { type SQL, sql } from "drizzle-orm";
import { Tier } from "@/lib/contract/schemas/memory";
import type { RetentionEffect, RetentionRules } from "@/lib/contract/schemas/retention";
import { CHARACTERS_PER_TOKEN } from "@/lib/contract/summaries";

import type { Db } from "@/lib/core/kernel/context/context";

const DAY_MS = 24 * 3_600_000;

/** A row of `memories` by its key, or by its text where the key is an id or a hash. */
function labelOf(value: SQL): SQL {
  return sql`case when memories.key !~* '[0-9a-f]{8}(-[0-9a-f]{4}){3}-|[0-9a-f]{16}' then memories.key
    when memories.is_sensitive then 'A sensitive memory' else coalesce(left(${value} #>> '{}', 120), 'null') end`;
}

/**
 * For each rule that is on, a query for what it would touch: `bank_id, id, label, at`. The preview, the sweep
 * and the sweep all read these, so a preview cannot differ from what then happens.
 */
export function dueUnder(rules: RetentionRules, bankIds: SQL, now: Date): Map<RetentionEffect, SQL> {
  const ago = (days: number): string => new Date(now.getTime() - days * DAY_MS).toISOString();
  const inScope = sql`bank_id in (${bankIds})`;
  const unexpired = sql`(expires_at is null or expires_at > ${now.toISOString()})`;
  const threadsWhere = (condition: SQL): SQL =>
    sql`select bank_id, id, coalesce(title, 'Untitled thread') as label, updated_at as at from threads where ${inScope} and ${condition}`;
  const due = new Map<RetentionEffect, SQL>();

  const stale = Tier.options.flatMap((tier) => {
    const [age, idle] = [rules[`${tier}_age_days`], rules[`${tier}_idle_days`]];
    return [
      ...(age === null ? [] : [sql`(tier = ${tier} and updated_at < ${ago(age)})`]),
      ...(idle === null
        ? []
        : [sql`(tier = ${tier} and greatest(updated_at, last_accessed_at) < ${ago(idle)})`]),
    ];
  });
  if (stale.length > 0) {
    due.set(
      "archive_memories",
      sql`select bank_id, id, ${labelOf(sql`value`)} as label,
          updated_at as at, is_sensitive
        from memories where ${inScope} and (${sql.join(stale, sql` or `)})
          and not is_archived and not is_locked and retention_policy <> 'permanent' and kind in ('memory', 'fact')
          and coalesce(status, 'completed') in ('completed', 'failed') and ${unexpired}`,
    );
  }
  if (rules.session_idle_days !== null) {
    due.set(
      "delete_sessions",
      sql`select session.parent_id as bank_id, session.id, substr(owner.name, 6) || ' / ' || session.session_name as label, state.changed_at as at
        from banks session join banks owner on owner.id = session.parent_id join bank_states state on state.bank_id = session.id
        where session.parent_id in (${bankIds}) and state.changed_at < ${ago(rules.session_idle_days)}
          and not exists (select from memories where memories.bank_id = state.bank_id and ${unexpired} and (is_locked
            or retention_policy = 'permanent' and not is_archived or last_accessed_at >= ${ago(rules.session_idle_days)}))`,
    );
  }
  if (rules.version_days !== null) {
    due.set(
      "delete_versions",
      sql`select bank_id, old.id, ${labelOf(sql`old.value`)} || ', version ' || old.version as label, old.replaced_at as at, is_sensitive
        from memory_versions old join memories using (bank_id)
        where ${inScope} and memories.id = old.memory_id and old.replaced_at < ${ago(rules.version_days)}`,
    );
  }
  if (rules.trace_days !== null) {
    const old = sql`${inScope} and at < ${ago(rules.trace_days)}`;
    due.set(
      "delete_traces",
      sql`select bank_id, id, 'Recall by ' || actor_name as label, at from traces where ${old}
        union all select bank_id, id, 'Session step by ' || (actor->>'name'), at from trace_steps where ${old}`,
    );
  }
  if (rules.summarize_after_messages !== null)
    due.set("summarize_threads", threadsWhere(sql`message_count > ${rules.summarize_after_messages}`));
  if (rules.thread_max_tokens !== null)
    due.set("trim_threads", threadsWhere(sql`size > ${rules.thread_max_tokens * CHARACTERS_PER_TOKEN}`));
  return due;
}

/** The ids of the banks in which anything is due. */
export async function banksWithWork(db: Db, due: Map<RetentionEffect, SQL>): Promise<string[]> {
  if (due.size === 0) return [];
  const each = [...due.values()].map((query) => sql`select distinct bank_id from (${query}) due`);
  const { rows } = await db.execute<{ bank_id: string }>(sql.join(each, sql` union `));
  return rows.map(({ bank_id }) => bank_id);
}
