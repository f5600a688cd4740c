import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { CAPTURE_PREFIX } from "@/lib/contract/capture";
import type { BankRole } from "@/lib/contract/declare";
import { type BankKind, isUuid } from "@/lib/contract/schemas/common";
import { type BankRow, bankShares, banks } from "@/lib/db/schema/banks";
import type { Actor } from "./actor";

export type OpenedBank = BankRow & { kind: BankKind; role: BankRole };

export function userBankName(user: string): string {
  return `user-${user}`;
}

export function kindOf(bank: Pick<BankRow, "name" | "parent_id">): BankKind {
  if (bank.parent_id) return "session";
  if (bank.name.startsWith("user-")) return "user";
  return bank.name.startsWith("project-") ? "project" : "other";
}

/** `isCaptureBank`, for a row of `banks`. */
export const IS_CAPTURE_BANK: SQL = sql.raw(`starts_with("banks"."name", '${CAPTURE_PREFIX}')`);

// A session's bank follows its user's bank in everything but being public.
const rootId = sql`coalesce("banks"."parent_id", "banks"."id")`;

function belongsToUser(accountId: string, user: string): SQL {
  return sql`${rootId} = (select bound.id from banks bound where bound.owner_id = ${accountId} and bound.name = ${userBankName(user)})`;
}

function withinKeyLimits(actor: Actor): SQL {
  if (actor.type !== "key") return sql`true`;
  const { banks: allowed, user } = actor.key;
  const listed =
    allowed === null
      ? undefined
      : sql`(${inArray(rootId, allowed)} or ${inArray(sql`"banks"."id"`, allowed)})`;
  const bound = user === null ? undefined : belongsToUser(actor.account.id, user);
  return and(listed, bound) ?? sql`true`;
}

/** Whether the actor's binding lets them create a bank of this name. */
export function bindingAllows({ binding }: Actor, name: string): boolean {
  if (!binding) return true;
  if (name.startsWith("session-")) return !isUuid(name.slice("session-".length));
  if (kindOf({ name, parent_id: null }) !== "user") return true;
  return binding.user !== undefined && name === userBankName(binding.user);
}

function withinBinding({ binding, account }: Actor): SQL {
  if (!binding) return sql`true`;
  const impersonal = sql`("banks"."parent_id" is null and "banks"."name" not like 'user-%')`;
  if (binding.user === undefined || !account) return impersonal;
  const inSession =
    binding.session === undefined
      ? sql`true`
      : sql`("banks"."parent_id" is null or "banks"."session_name" = ${binding.session})`;
  return sql`(${impersonal} or (${belongsToUser(account.id, binding.user)} and ${inSession}))`;
}

/** What the actor is to the row of `banks` in the query, or null if it is not theirs to see. The one access rule. */
export function roleIn(actor: Actor): SQL<BankRole | null> {
  return actor.binding
    ? sql`case when ${withinBinding(actor)} then ${unboundRole(actor)} end`
    : unboundRole(actor);
}

function unboundRole(actor: Actor): SQL<BankRole | null> {
  const asStranger = sql`case when "banks"."public" then 'public' end`;
  if (actor.type === "job") return sql`'owner'`;
  if (actor.type === "anonymous") return sql`${asStranger}`;
  return sql`coalesce(case
    when not coalesce(${withinKeyLimits(actor)}, false) then null
    when "banks"."owner_id" = ${actor.account.id} then 'owner'
    else (select share.role from bank_shares share where share.bank_id = ${rootId} and share.account_id = ${actor.account.id})
  end, ${asStranger})`;
}

/** Selects the rows of `banks` that the actor owns or that are shared with them, sessions' banks included. */
export function reachableBanks(actor: Actor): SQL {
  if (actor.type === "job") return sql`true`;
  if (actor.type === "anonymous") return sql`false`;
  const shared = sql`array(select bank_id from ${bankShares} where account_id = ${actor.account.id})`;
  const theirs = sql`(${eq(banks.owner_id, actor.account.id)} or ${banks.id} = any(${shared}) or ${banks.parent_id} = any(${shared}))`;
  return sql`(${theirs} and ${withinKeyLimits(actor)} and ${withinBinding(actor)})`;
}
