"use client";

import { Globe, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange } from "@/components/data/hooks";
import { Button } from "@/components/ui/button";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { useConfirm } from "@/components/ui/confirm";
import { Card, Section } from "@/components/ui/page";
import { toast } from "@/components/ui/toast";
import { useOrigin } from "@/components/ui/use-origin";

const WARNING =
  "Anyone who has the bank's id will be able to read it without signing in. That includes its archive and its history: every earlier version, even text that you have since corrected. Only memories that are marked sensitive stay hidden from the public, and those you share the bank with still see them. What is copied cannot be taken back.";

export function Visibility(): ReactNode {
  const bank = useBank();
  const origin = useOrigin();
  const confirm = useConfirm();
  const update = useChange("updateBank", {
    onSuccess: (saved) => toast(`The bank is now ${saved.public ? "public" : "private"}`),
  });
  const Icon = bank.public ? Globe : Lock;

  async function toggle(): Promise<void> {
    const isAgreed =
      bank.public ||
      (await confirm({
        title: `Make ${bank.name} public?`,
        description: WARNING,
        confirmLabel: "Make public",
      }));
    if (isAgreed) update.mutate({ bank: bank.id, public: !bank.public });
  }

  return (
    <Section title="Visibility">
      <Card className="flex flex-col gap-3">
        <div className="flex flex-wrap items-center gap-3">
          <Icon aria-hidden className="size-4 shrink-0 text-muted" />
          <div className="min-w-0 flex-1 basis-52">
            <p className="font-medium">{bank.public ? "Public" : "Private"}</p>
            <p className="text-muted">
              {bank.public
                ? "Anyone with the id can read its memories, archive and history, except those marked sensitive."
                : "Only you and those you share it with can read it."}
            </p>
          </div>
          <Button loading={update.isPending} onClick={toggle}>
            {bank.public ? "Make private" : "Make public"}
          </Button>
        </div>
        {bank.public && <CodeSnippet code={`curl ${origin}/api/v1/banks/${bank.id}/memories`} />}
      </Card>
    </Section>
  );
}
