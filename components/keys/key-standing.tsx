import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { isUnprotected } from "@/lib/contract/key-defaults";
import { PERMISSION_MEANINGS } from "@/lib/contract/permissions";
import type { ApiKey } from "@/lib/contract/schemas/api-key";

export function endOf({ revoked_at, expires_at }: ApiKey): "Revoked" | "Expired" | null {
  if (revoked_at) return "Revoked";
  return expires_at && Date.parse(expires_at) <= Date.now() ? "Expired" : null;
}

/** Whatever sets a key apart from one that works and is safe. */
export function KeyStanding({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const end = endOf(apiKey);
  if (end) return <Badge tone={apiKey.revoked_at ? "danger" : "warning"}>{end}</Badge>;
  return isUnprotected(apiKey) && <Badge tone="warning">Deletes for good</Badge>;
}

export function KeyPermissions({ apiKey: { permissions } }: { apiKey: ApiKey }): ReactNode {
  return (
    <div className="flex flex-wrap gap-1">
      {permissions.map((permission) => (
        <Badge
          key={permission}
          title={PERMISSION_MEANINGS[permission]}
          tone={permission === "full" || permission === "admin" ? "violet" : "neutral"}
        >
          {permission}
        </Badge>
      ))}
      {permissions.length === 0 && <span className="text-muted">None</span>}
    </div>
  );
}
