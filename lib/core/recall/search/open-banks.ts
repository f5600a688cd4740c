import { asc, type SQL, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { isUuid } from "@/lib/contract/schemas/common";
import {
  IS_CAPTURE_BANK,
  kindOf,
  type OpenedBank,
  reachableBanks,
  roleIn,
} from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { findNearBank } from "@/lib/core/kernel/request/near-bank";
import { bankNotFound, findBank, mayCreateBank } from "@/lib/core/kernel/request/open-bank";
import { lookUpBanks } from "@/lib/core/kernel/request/passing";
import { bankColumns, bankStates, banks, IS_ITS_STATE } from "@/lib/db/schema/banks";

export const MAX_BANKS = 200;

export interface BanksToSearch {
  banks: OpenedBank[];
  /** Names that no write has created yet. */
  missing: string[];
}

/** The named banks, each once, or all of the caller's if none is named. */
export async function openBanksToSearch(ctx: Context, refs: string[] | undefined): Promise<BanksToSearch> {
  if (!refs) return { banks: await callersBanks(ctx), missing: [] };
  const opened = new Map<string, OpenedBank>();
  const missing: string[] = [];
  for (const ref of new Set(refs)) {
    const found = await findBank(ctx, ref, { access: "public" });
    if (found) opened.set(found.bank.id, found.bank);
    // On a task's first run its bank does not exist, and that must not cost it what the other banks hold.
    else if (!isUuid(ref) && mayCreateBank(ctx.actor, ref)) missing.push(ref);
    else throw bankNotFound(ref, await findNearBank(ctx, ref));
  }
  for (const name of missing) {
    const near = await findNearBank(ctx, name);
    if (near) ctx.warn?.(`${JSON.stringify(name)} counts as empty. ${near.question}`);
  }
  return { banks: [...opened.values()], missing };
}

async function callersBanks(ctx: Context): Promise<OpenedBank[]> {
  const found = await listCallersBanks(ctx, [asc(banks.name), asc(banks.id)]);
  if (found.length <= MAX_BANKS) return found;
  throw new CairnError("invalid_input", `banks: you have more than ${MAX_BANKS}. Name the ones to search.`);
}

/**
 * One user's memory must not reach another's task, so a user's or session's bank counts only for a caller bound to it.
 * Captured conversations are searched only when their bank is named.
 */
export async function listCallersBanks(ctx: Context, order: SQL[]): Promise<OpenedBank[]> {
  const { key, binding } = ctx.actor;
  const ofUsers = key?.user || binding ? sql`true` : sql`${banks.name} not like 'user-%'`;
  const ofSessions = binding?.session === undefined ? sql`${banks.parent_id} is null` : sql`true`;
  const rows = await lookUpBanks(ctx, () =>
    ctx.db
      .select({
        ...bankColumns,
        role: sql<OpenedBank["role"]>`${roleIn(ctx.actor)}`,
      })
      .from(banks)
      .innerJoin(bankStates, IS_ITS_STATE)
      .where(sql`${reachableBanks(ctx.actor)} and ${ofUsers} and ${ofSessions} and not ${IS_CAPTURE_BANK}`)
      .orderBy(...order)
      .limit(MAX_BANKS + 1),
  );
  return rows.map((bank) => ({ ...bank, kind: kindOf(bank) }));
}
