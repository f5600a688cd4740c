"use client";

import { Play } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { call } from "@/components/data/call";
import { useChange, useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { Button } from "@/components/ui/button";
import { useConfirm } from "@/components/ui/confirm";
import { Page, PageHeader } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { toast, toastError } from "@/components/ui/toast";
import type { RetentionSettings } from "@/lib/contract/schemas/retention";
import { summarizePreview } from "./preview-list";
import { RulesForm } from "./rules-form";
import { SweepLog } from "./sweep-log";

export function BankRetentionPage(): ReactNode {
  const { id: bank, isOwner, parent_id } = useBank();
  const confirm = useConfirm();
  const settings = useOperation("getRetention", { bank });
  const save = useChange("setRetention", { onSuccess: () => toast("Rules saved") });
  const run = useChange("runRetention", { onSuccess: () => toast("Sweep queued") });
  const canEdit = isOwner && parent_id === null;

  async function returnToDefault(): Promise<void> {
    const description = summarizePreview(await call("previewRetention", { bank, rules: null }));
    if (
      await confirm({
        title: "Use the default rules?",
        description,
        confirmLabel: "Use the default",
        tone: "primary",
      })
    )
      save.mutate({ bank, rules: null });
  }

  function origin({ source }: RetentionSettings): ReactNode {
    if (parent_id)
      return (
        <Notice>
          A session follows{" "}
          <Link href={`/banks/${parent_id}/retention`} className="link">
            its user's rules
          </Link>
          .
        </Notice>
      );
    if (!isOwner) return <Notice>Only this bank's owner can change its rules.</Notice>;
    const defaults = (
      <Link href="/retention" className="link">
        your default rules
      </Link>
    );
    if (source !== "bank")
      return <Notice>This bank follows {defaults}. Saving here gives it rules of its own.</Notice>;
    return (
      <Notice
        tone="neutral"
        action={
          <Button size="sm" onClick={() => returnToDefault().catch(toastError)}>
            Use the default
          </Button>
        }
      >
        This bank has rules of its own, in place of {defaults}.
      </Notice>
    );
  }

  return (
    <Page>
      <PageHeader
        title="Retention"
        description="Without a rule, a memory is deleted only if it was given a time to live."
        actions={
          isOwner && (
            <Button icon={Play} loading={run.isPending} onClick={() => run.mutate({ bank })}>
              Run saved rules now
            </Button>
          )
        }
      />
      <Loaded query={settings}>
        {(loaded) => (
          <>
            {origin(loaded)}
            <RulesForm
              key={JSON.stringify(loaded.rules)}
              scope={bank}
              saved={loaded.rules}
              readOnly={!canEdit}
              isSaving={save.isPending}
              preview={(rules) => call("previewRetention", { bank, rules })}
              onSave={(rules) => save.mutate({ bank, rules })}
            />
          </>
        )}
      </Loaded>
      <SweepLog bank={bank} />
    </Page>
  );
}
