import type { ApiKey } from "@/lib/contract/schemas/api-key";
import type { ApiKeyRow } from "@/lib/db/schema/keys";

export function toApiKey({ hash: _hash, ...key }: ApiKeyRow, account_email: string): ApiKey {
  return {
    ...key,
    account_email,
    expires_at: key.expires_at?.toISOString() ?? null,
    last_used_at: key.last_used_at?.toISOString() ?? null,
    revoked_at: key.revoked_at?.toISOString() ?? null,
    created_at: key.created_at.toISOString(),
  };
}
