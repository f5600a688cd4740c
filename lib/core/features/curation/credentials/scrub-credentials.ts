import { and, eq, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/health";
import { can, refuseIfHistoryProtected, requirePermission } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { forgetReplies } from "@/lib/core/kernel/request/reply-subjects";
import { askForSurvey } from "@/lib/core/memory/gate/ask-for-survey";
import { Redactor } from "@/lib/core/memory/gate/redactor";
import { findMemories } from "@/lib/core/memory/rows/lookup";
import { holdBackTraces } from "@/lib/core/recall/traces/forget-queries";
import { setAside } from "@/lib/db/schema/events";
import { foundCredentials } from "@/lib/db/schema/health";
import { memories } from "@/lib/db/schema/memories";
import { proposals } from "@/lib/db/schema/review";
import { scrubMemory } from "./scrub-memory";
import { holdsSecret, scrubProposals, scrubQueries, scrubThread } from "./scrub-records";

async function scrubProposal(ctx: BankContext, id: string, redactor: Redactor): Promise<void> {
  const readable = can(ctx.actor, "memory:sensitive") ? sql`true` : eq(proposals.is_sensitive, false);
  if ((await scrubProposals(ctx, sql`${proposals.id} = ${id} and ${readable}`, redactor)) === 0) {
    throw new CairnError("not_found", `This bank has no proposal ${id}. Scan again.`, {
      missing: "proposal",
    });
  }
}

/** Copies that Cairn itself made: extracted facts, and primers written from a query. */
async function scrubDerived(ctx: BankContext, redactor: Redactor): Promise<void> {
  const isDerived = sql`(${memories.kind} = 'note' and ${memories.metadata} ? 'source'
    or ${memories.kind} = 'primer' and ${memories.metadata} ? 'source_query')`;
  const inHistory = sql`exists (select from memory_versions old
    where old.bank_id = ${ctx.bank.id} and old.memory_id = "memories"."id" and ${holdsSecret(sql`old.value`, redactor)})`;
  const copies = await findMemories(
    ctx,
    sql`${isDerived} and (${holdsSecret(memories.value, redactor)} or ${inHistory})`,
  );
  for (const { id } of copies) await scrubMemory(ctx, id, redactor);
}

const SCRUBBERS = { memory: scrubMemory, proposal: scrubProposal, thread: scrubThread };

export const scrubCredentials = implement(contract.scrubCredentials, async (ctx, { source, id }) => {
  requirePermission(ctx.actor, "memory:write");
  refuseIfHistoryProtected(ctx.actor);
  const redactor = new Redactor();
  await SCRUBBERS[source](ctx, id, redactor);
  await ctx.db
    .delete(foundCredentials)
    .where(and(eq(foundCredentials.bank_id, ctx.bank.id), eq(foundCredentials.source_id, id)));
  // The copies that go below may have been findings of their own.
  await askForSurvey(ctx);
  const scrubbed = redactor.secrets.size;
  if (scrubbed === 0) return { scrubbed };

  await scrubProposals(ctx, holdsSecret(proposals.changes, redactor), redactor);
  await scrubDerived(ctx, redactor);
  await holdBackTraces(ctx);
  await scrubQueries(ctx, redactor);
  await ctx.db
    .delete(setAside)
    .where(and(eq(setAside.bank_id, ctx.bank.id), holdsSecret(setAside.contents, redactor)));
  // A sealed reply cannot be searched for the secret.
  await forgetReplies(ctx, [ctx.bank.id]);
  ctx.record({ kind: "credentials.scrubbed", detail: { [`${source}_id`]: id, rules: redactor.rules } });
  return { scrubbed };
});
