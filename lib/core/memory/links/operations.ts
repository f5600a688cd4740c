import { and, eq, or } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/memories";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { anyOf } from "@/lib/db/by-bank";
import { links, type MemoryRow, memories } from "@/lib/db/schema/memories";
import { isAgent } from "../gate/gate";
import { requireMemories, requireMemory, visible } from "../rows/lookup";
import { addLinks, removeLinks } from "./links";

const MAX_LISTED = 2_000;

// Notes and task graphs keep these links themselves, under rules of their own.
const MANAGED: Record<string, string> = {
  supersedes: "Save a note instead",
  depends_on: "Add a task dependency instead",
};

async function requireEnds(
  ctx: BankContext,
  { id, type, to_id }: { id: string; type: string; to_id: string },
): Promise<MemoryRow[]> {
  if (Object.hasOwn(MANAGED, type))
    throw new CairnError("invalid_input", `type ${type} cannot be set by hand. ${MANAGED[type]}.`);
  if (id === to_id) throw new CairnError("invalid_input", "to_id is the memory itself. Link it to another.");
  return requireMemories(ctx, [id, to_id]);
}

export const listLinks = implement(contract.listLinks, async (ctx, { id }) => {
  await requireMemory(ctx, id);
  const found = await ctx.db
    .select({ type: links.type, from_id: links.from_id, to_id: links.to_id })
    .from(links)
    .where(and(eq(links.bank_id, ctx.bank.id), or(eq(links.from_id, id), eq(links.to_id, id))))
    .orderBy(links.type, links.from_id, links.to_id)
    .limit(MAX_LISTED);
  const ends = await ctx.db
    .select({ id: memories.id, key: memories.key })
    .from(memories)
    .where(
      and(
        visible(ctx),
        anyOf(
          memories.id,
          found.flatMap((link) => [link.from_id, link.to_id]),
        ),
      ),
    );
  const keyOf = new Map(ends.map((end) => [end.id, end.key]));
  return {
    links: found.flatMap((link) => {
      const [from_key, to_key] = [keyOf.get(link.from_id), keyOf.get(link.to_id)];
      return from_key && to_key ? [{ ...link, from_key, to_key }] : [];
    }),
  };
});

export const addLink = implement(contract.addLink, async (ctx, input) => {
  const [from] = await requireEnds(ctx, input);
  // A memory becomes sensitive with its source, which would take it out of recall with no review.
  if (input.type === "derived_from" && from?.is_locked && isAgent(ctx)) {
    throw new CairnError(
      "locked",
      `A person locked ${JSON.stringify(from.key)}, so only a person can give it a source. Use another type of link.`,
    );
  }
  await addLinks(ctx, [{ from_id: input.id, type: input.type, to_id: input.to_id }]);
  return { success: true as const };
});

export const removeLink = implement(contract.removeLink, async (ctx, input) => {
  const locked = (await requireEnds(ctx, input)).find((end) => end.is_locked);
  if (locked && isAgent(ctx)) {
    throw new CairnError(
      "locked",
      `A person locked ${JSON.stringify(locked.key)}, so its links stay. Ask them to remove this one, or to unlock it.`,
    );
  }
  await removeLinks(ctx, [{ from_id: input.id, type: input.type, to_id: input.to_id }]);
  return { success: true as const };
});
