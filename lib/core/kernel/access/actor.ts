import { CairnError } from "@/lib/contract/errors";
import { grants, type Permission } from "@/lib/contract/permissions";
import type { Author } from "@/lib/contract/schemas/common";
import type { AccountRow } from "@/lib/db/schema/accounts";
import type { ApiKeyRow } from "@/lib/db/schema/keys";

export type ActingAccount = Pick<AccountRow, "id" | "email" | "name" | "role">;
export type ActingKey = Pick<
  ApiKeyRow,
  "id" | "name" | "permissions" | "banks" | "user" | "tool_policy" | "protect_history" | "expires_at"
>;

/** Whom a connection serves. No other user's or session's bank exists for it, whatever its key reaches. */
export interface Binding {
  user?: string;
  session?: string;
}

/** Who is acting, once their credential has been checked. */
export type Actor = { binding?: Binding } & (
  | { type: "account"; account: ActingAccount; key?: undefined }
  | { type: "key"; account: ActingAccount; key: ActingKey }
  | { type: "job"; name: string; account?: undefined; key?: undefined }
  | { type: "anonymous"; account?: undefined; key?: undefined }
);

export function can(actor: Actor, permission: Permission): boolean {
  if (actor.type === "job") return true;
  if (actor.type === "anonymous") return permission === "memory:read";
  if (permission === "admin" && actor.account.role !== "admin") return false;
  return actor.type === "account" || grants(actor.key.permissions, permission);
}

export function noCredential(): CairnError {
  return new CairnError("unauthorized", "Sign in, or send an API key as `Authorization: Bearer <key>`.");
}

export function requirePermission(actor: Actor, permission: Permission): void {
  if (can(actor, permission)) return;
  if (actor.type === "anonymous") throw noCredential();
  if (permission === "admin" && actor.account?.role !== "admin") {
    throw new CairnError("forbidden", "Only an admin can do this.");
  }
  throw new CairnError("forbidden", `This key lacks the permission ${permission}. Use a key that has it.`, {
    permission,
  });
}

export function accountOf(actor: Actor): ActingAccount {
  if (!actor.account) throw noCredential();
  return actor.account;
}

/** Whether the actor is a key that reaches only some of its owner's banks. */
export function isLimited(actor: Actor): boolean {
  return actor.type === "key" && (actor.key.banks !== null || actor.key.user !== null);
}

/** For deletes that cannot be turned into archiving. */
export function refuseIfHistoryProtected(actor: Actor): void {
  if (!actor.key?.protect_history) return;
  throw new CairnError(
    "forbidden",
    "This key protects history, so it cannot delete for good. Use the dashboard, or a key without that setting.",
  );
}

export function authorOf(actor: Actor): Author {
  if (actor.type === "key") return { type: "key", id: actor.key.id, name: actor.key.name };
  if (actor.type === "account") return { type: "account", id: actor.account.id, name: actor.account.name };
  return { type: "job", id: null, name: actor.type === "job" ? actor.name : "system" };
}
