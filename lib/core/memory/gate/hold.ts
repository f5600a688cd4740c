import { sql } from "drizzle-orm";
import { v7 as uuidv7 } from "uuid";
import type { Held } from "@/lib/contract/schemas/memory";
import type { ProposalReason } from "@/lib/contract/schemas/review";
import { authorOf, can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { HoldRequest } from "./gate";

function reasonOf(ctx: BankContext, { reason }: HoldRequest): ProposalReason {
  if (reason === "locked") return "locked";
  return can(ctx.actor, "memory:write") ? "tool_policy" : "propose_only";
}

/** Puts changes in the review inbox. One that its proposer already has waiting there is not added again. */
export async function holdForReview(ctx: BankContext, requests: HoldRequest[]): Promise<Held[]> {
  const author = authorOf(ctx.actor);
  const sent = requests.map((request, place) => {
    const { origin: _origin, last_accessed_at: _accessed, ...changes } = request.fields;
    return {
      place,
      id: uuidv7(),
      action: request.action,
      reason: reasonOf(ctx, request),
      memory_id: request.current?.id,
      key: request.key,
      // A new memory without a key has been given a fresh id for one, so its repeats differ in key.
      is_keyless: request.is_keyless ?? false,
      changes: { run_id: ctx.runId ?? undefined, ...changes },
      base_version: request.current?.version,
      is_sensitive: Boolean(request.current?.is_sensitive || changes.is_sensitive),
    };
  });

  const { rows } = await ctx.db.execute<Held & { is_new: boolean; memory_id: string | null }>(sql`
    with sent as (
      select * from jsonb_to_recordset(${JSON.stringify(sent)}) as sent(place int, id uuid, action text, reason text,
        memory_id uuid, key text, is_keyless boolean, changes jsonb, base_version int, is_sensitive boolean)
    ), twins as (
      select distinct on (sent.place) sent.place, waiting.id, waiting.key
      from sent join proposals waiting on waiting.changes - 'run_id' = sent.changes - 'run_id' and waiting.action = sent.action
      where waiting.bank_id = ${ctx.bank.id} and waiting.status = 'pending'
        and waiting.proposed_by->>'id' is not distinct from ${author.id}
        and (waiting.key = sent.key or (sent.is_keyless and waiting.is_keyless))
    ), added as (
      insert into proposals (bank_id, id, action, reason, status, memory_id, key, is_keyless, changes, base_version, is_sensitive, proposed_by, created_at)
      select ${ctx.bank.id}, id, action, reason, 'pending', memory_id, key, is_keyless, changes, base_version, is_sensitive,
        ${JSON.stringify(author)}, ${ctx.now.toISOString()}
      from sent where place not in (select place from twins)
    )
    select coalesce(twins.id, sent.id) as proposal_id, coalesce(twins.key, sent.key) as key, sent.memory_id, twins.id is null as is_new
    from sent left join twins using (place) order by place`);

  for (const { proposal_id, memory_id, is_new } of rows) {
    if (is_new) ctx.record({ kind: "proposal.created", detail: { proposal_id, memory_id } });
  }
  return rows.map(({ key, proposal_id }) => ({ key, proposal_id }));
}
