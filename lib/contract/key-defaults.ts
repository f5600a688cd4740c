import { grants, type Permission } from "./permissions";
import type { ApiKey } from "./schemas/api-key";

/**
 * What a key made in the dashboard or the CLI starts from.
 * `POST /keys` has defaults of its own, because programs erase users with the keys that it makes.
 */
export const KEY_DEFAULTS: Pick<ApiKey, "permissions" | "protect_history"> = {
  permissions: ["memory:read", "memory:write"],
  protect_history: true,
};

// A key that manages keys passes its own setting on to them.
const DESTRUCTIVE: Permission[] = ["memory:write", "memory:review", "bank:manage", "key:manage"];

/** Whether the key still works, and can delete what no rollback brings back. */
export function isUnprotected({ permissions, protect_history, revoked_at, expires_at }: ApiKey): boolean {
  if (protect_history || revoked_at || (expires_at && Date.parse(expires_at) <= Date.now())) return false;
  return DESTRUCTIVE.some((permission) => grants(permissions, permission));
}
