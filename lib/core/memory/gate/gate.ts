import { CairnError } from "@/lib/contract/errors";
import type { Held } from "@/lib/contract/schemas/memory";
import { can, requirePermission } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { changedFields, type Fields } from "../rows/change";
import { opsOfChange, policyHolds } from "./tool-rule";

export interface WriteOptions {
  /**
   * For a change that needs a person's approval, because its memory is locked or its key may only propose:
   * `refuse` it (the default), hold it for `review`, or `bypass` every such check. `always` holds every change.
   */
  hold?: "refuse" | "review" | "always" | "bypass";
}

/** A change that was not made, as the review inbox receives it. */
export interface HoldRequest {
  action: "write" | "delete";
  key: string;
  /** The write had no key, so `key` was made up for it. */
  is_keyless?: boolean;
  current: MemoryRow | null;
  fields: Fields;
  reason: "locked" | "permission";
}

/** Whether locks bind the actor. They do not bind a person at the dashboard, or a job. */
export function isAgent(ctx: BankContext): boolean {
  return ctx.actor.type === "key" || ctx.surface === "library";
}

function expiresSooner(current: MemoryRow, next: MemoryRow): boolean {
  return next.expires_at !== null && (current.expires_at === null || next.expires_at < current.expires_at);
}

/** Refuses what this actor may never do to an existing memory. */
export function guardRevision(ctx: BankContext, current: MemoryRow, next: MemoryRow): void {
  if (next.is_locked !== current.is_locked) requirePermission(ctx.actor, "memory:review");
  // The reply to an edit holds the fields that it left alone.
  if (current.is_sensitive) requirePermission(ctx.actor, "memory:sensitive");
  // An expiry is a delete that happens later.
  if (ctx.actor.key?.protect_history && expiresSooner(current, next)) {
    const change = current.expires_at ? "a memory expire sooner" : "a lasting memory expire";
    throw new CairnError(
      "forbidden",
      `This key protects history, so it cannot make ${change}. Archive it instead.`,
    );
  }
  if (
    current.kind === "note" &&
    changedFields(current, next).some((field) => field === "value" || field === "metadata")
  ) {
    throw new CairnError("conflict", "A note's text does not change. Save a new note that supersedes it.");
  }
}

/** Why a change must wait for a person, if it must. Throws when the caller cannot hold changes. */
export function reasonToHold(
  ctx: BankContext,
  current: MemoryRow | null,
  fields: Fields,
  { hold = "refuse" }: WriteOptions,
): HoldRequest["reason"] | undefined {
  if (hold === "bypass") return undefined;
  // An import brings a lock that was set elsewhere.
  if (!current && fields.is_locked && !fields.origin) requirePermission(ctx.actor, "memory:review");
  const byPolicy = policyHolds(ctx, opsOfChange(current, fields));
  if (byPolicy && hold === "refuse") {
    throw new CairnError("forbidden", "This key needs a review for this change. Send it as a single write.");
  }
  // A reviewer's key that names the lock in its write is acting as the person would.
  const overrides = fields.is_locked !== undefined && can(ctx.actor, "memory:review");
  if (current?.is_locked && isAgent(ctx) && !overrides) {
    if (hold !== "refuse") return "locked";
    throw new CairnError(
      "locked",
      `A person locked ${JSON.stringify(current.key)}. Leave it out, or ask them to unlock it.`,
    );
  }
  if (hold === "refuse") requirePermission(ctx.actor, "memory:write");
  return hold === "always" || byPolicy || !can(ctx.actor, "memory:write") ? "permission" : undefined;
}

/** For an operation on one memory. The runner commits the proposal and then answers 202. */
export function announceIfHeld(held: Held[]): void {
  const [first] = held;
  if (!first) return;
  throw new CairnError(
    "held_for_review",
    `The change to ${JSON.stringify(first.key)} was not made. It waits in the review inbox for a person; do not send it again.`,
    { held },
  );
}
