import { eq, or, type SQL, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { accountOf } from "@/lib/core/kernel/access/actor";
import { userBankName } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { anyOf } from "@/lib/db/by-bank";
import { banks } from "@/lib/db/schema/banks";
import type { Condition, Filter } from "./parse-filter";
import { findPlaces, type Place, USERLESS_BANK } from "./places";

/** The conditions by which a filter says whose memories it wants. Beside a user, the other ids only narrow. */
function ownersIn(filter: Filter): Condition[] {
  if ("not" in filter) return [];
  if ("field" in filter) return filter.field.endsWith("_id") ? [filter] : [];
  if ("or" in filter) return filter.or.flatMap(ownersIn);
  const parts = filter.and.map(ownersIn);
  const ofUsers = parts.filter((owners) => owners.some(({ field }) => field === "user_id"));
  return (ofUsers.length > 0 ? ofUsers : parts).flat();
}

function banksOf(ctx: Context, owner: Condition): SQL | undefined {
  const names = owner.op === "in" ? owner.values.map(String) : undefined;
  if (owner.field === "run_id")
    return names ? anyOf(banks.session_name, names) : sql`${banks.parent_id} is not null`;
  if (owner.field !== "user_id") return undefined;
  if (!names) return sql`true`;
  const users = sql`array(select named.id from banks named
    where named.owner_id = ${accountOf(ctx.actor).id} and ${anyOf(sql`named.name`, names.map(userBankName))})`;
  return sql`(${banks.id} = any(${users}) or ${banks.parent_id} = any(${users}))`;
}

/**
 * The places in which a filter looks. It reaches a user's memory only by naming the user or the run, so that asking for
 * "this user or this agent" never brings what the agent learned about someone else.
 */
export function placesReachedBy(ctx: Context, filter: Filter): Promise<Place[]> {
  const owners = ownersIn(filter);
  if (owners.length === 0) {
    throw new CairnError(
      "invalid_input",
      "Say whose memories you mean: give a user_id, agent_id, app_id or run_id.",
      {
        fields: ["filters"],
      },
    );
  }
  return findPlaces(ctx, or(eq(banks.name, USERLESS_BANK), ...owners.map((owner) => banksOf(ctx, owner))));
}
