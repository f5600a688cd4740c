import { type SQL, sql } from "drizzle-orm";
import type { Actor } from "../access/actor";
import { reachableBanks, roleIn } from "../access/bank-role";

/** Selects the rows of `banks` that the actor owns or may write to. */
export function writableBanks(actor: Actor): SQL {
  return sql`(${reachableBanks(actor)} and ${roleIn(actor)} in ('owner', 'writer'))`;
}
