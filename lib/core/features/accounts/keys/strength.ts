import { grants } from "@/lib/contract/permissions";
import { ToolRule } from "@/lib/contract/schemas/api-key";
import type { ActingKey } from "@/lib/core/kernel/access/actor";

export type Powers = Omit<ActingKey, "id" | "name">;

/** Where `other` reaches further than `own`, if anywhere. */
export function widerReach(own: Powers, other: Powers): string | undefined {
  const permission = other.permissions.find((wanted) => !grants(own.permissions, wanted));
  if (permission) return `the permission ${permission}`;
  if (own.banks && !other.banks?.every((id) => own.banks?.includes(id))) return "other banks";
  if (own.user !== null && other.user !== own.user) return "other users";
  return undefined;
}

/** Any way in which `other` is stronger than `own`. */
export function greaterPower(own: Powers, other: Powers): string | undefined {
  if (own.expires_at && (!other.expires_at || other.expires_at > own.expires_at)) return "a later expiry";
  if (own.protect_history && !other.protect_history) return "permanent deletes";
  const rank = (rule: ToolRule): number => ToolRule.options.indexOf(rule);
  const operations = ["record", "update", "forget"] as const;
  if (operations.some((op) => rank(other.tool_policy[op]) > rank(own.tool_policy[op])))
    return "a looser tool_policy";
  return widerReach(own, other);
}
