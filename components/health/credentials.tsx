import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { discardDraft, draftIdOf } from "@/components/data/draft-store";
import { useChange, useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { useConfirm } from "@/components/ui/confirm";
import { Segmented } from "@/components/ui/segmented";
import { toast } from "@/components/ui/toast";
import type { CredentialFinding, CredentialPolicy } from "@/lib/contract/schemas/health";
import { DismissButton } from "./dismiss-button";
import { AllClear, FindingList, FindingRow, KeyButton, MoreToScan } from "./finding-list";
import type { Scan } from "./use-scan";

const POLICIES: { value: CredentialPolicy; label: string; meaning: string }[] = [
  { value: "flag", label: "Flag", meaning: "It is stored as sent, and listed here." },
  {
    value: "redact",
    label: "Redact",
    meaning: "It is stored without the credential, and the reply says so.",
  },
  { value: "refuse", label: "Refuse", meaning: "It fails, and nothing is stored." },
];

interface CredentialsProps {
  scan: Scan<"findCredentials">;
  onOpen: (memoryId: string) => void;
}

function Policy(): ReactNode {
  const { id: bank, isOwner, parent_id } = useBank();
  const stored = useOperation("getCredentialPolicy", { bank }).data?.policy;
  const change = useChange("setCredentialPolicy", { onSuccess: () => toast("Policy saved") });
  if (!stored) return null;
  return (
    <div className="flex flex-wrap items-center justify-between gap-3 rounded-lg border bg-canvas px-3 py-2.5">
      <div>
        <p className="font-medium">When a write holds a credential</p>
        <p className="text-muted text-xs">{POLICIES.find(({ value }) => value === stored)?.meaning}</p>
      </div>
      <Segmented
        label="Credential policy"
        value={stored}
        options={POLICIES}
        disabled={!isOwner || parent_id !== null}
        onChange={(policy) => change.mutate({ bank, policy })}
      />
    </div>
  );
}

function Finding({ finding, scan, onOpen }: CredentialsProps & { finding: CredentialFinding }): ReactNode {
  const { id: bank, canWrite } = useBank();
  const { id, source, name, is_in_key } = finding;
  const confirm = useConfirm();
  function onSuccess(): void {
    scan.setFixed(finding.finding_id, true);
    toast("Removed. Revoke the credential where it was issued too.");
  }
  const scrub = useChange("scrubCredentials", {
    onSuccess() {
      // An unsaved edit of the memory has the credential too.
      discardDraft(draftIdOf(bank, id));
      onSuccess();
    },
  });
  const remove = useChange("deleteMemory", { onSuccess });

  async function askToScrub(): Promise<void> {
    const description =
      "The credential is cut out of it and of its history, the search indexes and the traces. The rest of the text stays. This cannot be undone.";
    if (await confirm({ title: `Scrub ${name}?`, description, confirmLabel: "Scrub for good" }))
      scrub.mutate({ bank, id, source });
  }

  async function askToDelete(): Promise<void> {
    const description =
      "The credential is in its key, which cannot change. The memory goes with its history. This cannot be undone.";
    if (await confirm({ title: `Delete ${name}?`, description, confirmLabel: "Delete for good" }))
      remove.mutate({ bank, id });
  }

  const actions = canWrite && (
    <>
      <DismissButton findingId={finding.finding_id} label="Not a secret" onChange={scan.setFixed} />
      <Button
        size="sm"
        loading={scrub.isPending || remove.isPending}
        onClick={is_in_key ? askToDelete : askToScrub}
      >
        {is_in_key ? "Delete" : "Scrub"}
      </Button>
    </>
  );
  return (
    <FindingRow actions={actions}>
      <div className="flex flex-wrap items-center gap-1.5">
        {source === "memory" ? (
          <KeyButton name={name} onClick={() => onOpen(id)} />
        ) : (
          <span className="truncate font-mono text-xs">{name}</span>
        )}
        {finding.rules.map((rule) => (
          <Badge key={rule} tone="danger">
            {rule}
          </Badge>
        ))}
        {source !== "memory" && <Badge>In a {source}</Badge>}
        {finding.is_history_only && <Badge>In an earlier version</Badge>}
      </div>
      <p className="wrap-anywhere text-muted">{finding.excerpt}</p>
    </FindingRow>
  );
}

export function Credentials({ scan, onOpen }: CredentialsProps): ReactNode {
  return (
    <>
      <Policy />
      <Loaded query={scan.query}>
        {({ findings, has_more }) => {
          const open = findings.filter(scan.isOpen);
          if (open.length === 0 && !has_more) {
            return (
              <AllClear
                title="No credentials found"
                description="Memories, their history, proposals and threads were checked for known formats of keys and tokens."
              />
            );
          }
          return (
            <>
              {open.length > 0 && (
                <FindingList label="Credentials">
                  {open.map((finding) => (
                    <Finding key={finding.id} finding={finding} scan={scan} onOpen={onOpen} />
                  ))}
                </FindingList>
              )}
              {has_more && <MoreToScan onRescan={scan.rescan} />}
            </>
          );
        }}
      </Loaded>
    </>
  );
}
