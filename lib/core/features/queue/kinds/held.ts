import { sql } from "drizzle-orm";
import { MOST_COUNTED } from "@/lib/contract/queue-limits";
import type { QueueItem } from "@/lib/contract/schemas/queue";
import { inInbox, readProposals } from "@/lib/core/features/notes/review/list-proposals";
import { proposals } from "@/lib/db/schema/review";
import type { Scope, Waiting } from "../scope";
import { readShown } from "../shown";

export async function heldChanges({ ctx, bankId }: Scope): Promise<Waiting> {
  const waits = inInbox(ctx, "pending", bankId);
  const counted = await ctx.db.select({ one: sql`1` }).from(proposals).where(waits).limit(MOST_COUNTED);

  async function load(limit: number): Promise<QueueItem[]> {
    const page = (await readProposals(ctx, { status: "pending", bank_id: bankId, limit })).proposals;
    const memoryOf = await readShown(
      ctx,
      page.flatMap(({ bank_id, replaces: [first] }) => (first ? { bank_id, id: first.id } : [])),
    );
    return page.map((proposal) => {
      const { id, bank_id, bank_name, session, replaces } = proposal;
      return {
        kind: "held",
        id: `${bank_id}/${id}`,
        bank_id,
        bank_name: session === null ? bank_name : `${bank_name} / ${session}`,
        proposal,
        replaced: (replaces[0] && memoryOf(bank_id, replaces[0].id)) ?? null,
      };
    });
  }
  return { count: counted.length, load };
}
