import { and, asc, desc, eq, gt, inArray, lt, or, type SQL, sql } from "drizzle-orm";
import type { ParsedInput } from "@/lib/contract/declare";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/review";
import { Id } from "@/lib/contract/schemas/common";
import type { Proposal, ProposalStatus } from "@/lib/contract/schemas/review";
import { can } from "@/lib/core/kernel/access/actor";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { writableBanks } from "@/lib/core/kernel/request/writable-banks";
import { bytesOf, contentBytes, rowsThatFit } from "@/lib/core/memory/rows/page-bytes";
import { banks } from "@/lib/db/schema/banks";
import { memories } from "@/lib/db/schema/memories";
import { proposals } from "@/lib/db/schema/review";
import { presentProposals, proposalsOfBank, readableProposals } from "./present";

/** A proposal is listed with the memory that it would change, or the ones that its note would supersede. */
const PROPOSAL_BYTES = sql<number>`${bytesOf(proposals.changes)} + coalesce((
    select ${contentBytes(memories)} from memories
    where memories.bank_id = "proposals"."bank_id" and memories.key = "proposals"."key"), 0) + coalesce((
    select sum(${contentBytes(memories)}) from links join memories on memories.bank_id = links.bank_id and memories.id = links.to_id
    where links.bank_id = "proposals"."bank_id" and links.from_id = "proposals"."memory_id" and links.type = 'supersedes'), 0)`;

export function inInbox(ctx: Context, status: ProposalStatus, bankId?: string): SQL | undefined {
  const chosen = bankId === undefined ? undefined : or(eq(banks.id, bankId), eq(banks.parent_id, bankId));
  const reviewed = ctx.db
    .select({ id: banks.id })
    .from(banks)
    .where(and(writableBanks(ctx.actor), chosen));
  return and(eq(proposals.status, status), inArray(proposals.bank_id, reviewed), readableProposals(ctx));
}

export async function readProposals(
  ctx: Context,
  { status, bank_id, cursor, limit: most }: ParsedInput<typeof contract.listProposals>,
): Promise<{ proposals: Proposal[]; next_cursor: string | null }> {
  const listed = inInbox(ctx, status, bank_id);
  const from = readCursor(cursor, Id);
  const [beyond, direction] = status === "pending" ? [gt, asc] : [lt, desc];
  const where = and(listed, from ? beyond(proposals.id, from) : undefined);
  const sizes = ctx.db.select({ bytes: PROPOSAL_BYTES }).from(proposals).where(where);
  const limit = await rowsThatFit(sizes.orderBy(direction(proposals.id)).limit(most), most);
  const found = await ctx.db
    .select()
    .from(proposals)
    .where(where)
    .orderBy(direction(proposals.id))
    .limit(limit + 1);
  const { rows, next_cursor } = toPage(found, limit, ({ id }) => id);
  return { proposals: await presentProposals(ctx, rows), next_cursor };
}

export const listProposals = implement(
  contract.listProposals,
  async (ctx, input) => ({
    ...(await readProposals(ctx, input)),
    total: await ctx.db.$count(proposals, inInbox(ctx, input.status, input.bank_id)),
  }),
  { transaction: "snapshot" },
);

export const countProposals = implement(contract.countProposals, async (ctx) => ({
  pending: await ctx.db.$count(proposals, inInbox(ctx, "pending")),
}));

export function proposalNotFound(id: string): CairnError {
  return new CairnError("not_found", `This bank has no proposal ${id}. Its memory may have been deleted.`, {
    missing: "proposal",
  });
}

export const getProposal = implement(contract.getProposal, async (ctx, { id }) => {
  const [row] = await proposalsOfBank(ctx, [id]);
  if (!row || !(can(ctx.actor, "memory:review") || row.proposed_by.id === ctx.actor.key?.id))
    throw proposalNotFound(id);
  return (await presentProposals(ctx, [row]))[0] as Proposal;
});
