import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange, useOperation } from "@/components/data/hooks";
import { Card, Section } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { toast } from "@/components/ui/toast";
import type { CredentialPolicy } from "@/lib/contract/schemas/health";

const POLICIES: { value: CredentialPolicy; label: string; meaning: string }[] = [
  { value: "flag", label: "Flag", meaning: "It is stored as sent, and comes up in the queue." },
  {
    value: "redact",
    label: "Redact",
    meaning: "It is stored without the credential, and the reply says so.",
  },
  { value: "refuse", label: "Refuse", meaning: "It fails, and nothing is stored." },
];

export function CredentialPolicyChoice(): ReactNode {
  const { id: bank, isOwner, parent_id } = useBank();
  const stored = useOperation("getCredentialPolicy", { bank }).data?.policy;
  const change = useChange("setCredentialPolicy", { onSuccess: () => toast("Policy saved") });
  if (!stored) return null;
  return (
    <Section title="Credentials">
      <Card className="flex flex-wrap items-center justify-between gap-3">
        <div>
          <p className="font-medium">When a write holds a credential</p>
          <p className="text-muted">{POLICIES.find(({ value }) => value === stored)?.meaning}</p>
        </div>
        <Segmented
          label="Credential policy"
          value={stored}
          options={POLICIES}
          disabled={!isOwner || parent_id !== null}
          onChange={(policy) => change.mutate({ bank, policy })}
        />
      </Card>
    </Section>
  );
}
