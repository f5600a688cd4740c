"use client";

import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useChange } from "@/components/data/hooks";
import { Button } from "@/components/ui/button";
import { toast } from "@/components/ui/toast";
import type { ApiKey } from "@/lib/contract/schemas/api-key";

export function ProtectKeyButton({ apiKey: { id, name } }: { apiKey: ApiKey }): ReactNode {
  const protect = useChange("updateKey", {
    onSuccess: () => toast(`${name} now protects history`),
  });
  return (
    <Button
      size="sm"
      icon={ShieldCheck}
      aria-label={`Protect history for ${name}`}
      loading={protect.isPending}
      onClick={() => protect.mutate({ id, protect_history: true })}
    >
      Protect history
    </Button>
  );
}
