"use client";

import { RefreshCw } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useChange, useOperation, useRefresh } from "@/components/data/hooks";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { TextareaField } from "@/components/ui/field";
import { FormFooter } from "@/components/ui/form-footer";
import type { Memory } from "@/lib/contract/schemas/memory";

export function RefreshPrimerButton({ primer }: { primer: Memory }): ReactNode {
  const bank = primer.bank_id;
  const [isOpen, setOpen] = useState(false);
  const [queuedAt, setQueuedAt] = useState<number | null>(null);
  const reload = useRefresh();
  const hasLlm = useOperation("getBankModels", { bank }).data?.has_llm;
  const jobs = useOperation("getBank", queuedAt ? { bank } : null);
  const refresh = useChange("refreshPrimer", {
    silent: true,
    onSuccess() {
      setOpen(false);
      setQueuedAt(Date.now());
    },
  });

  const isDone = queuedAt !== null && jobs.dataUpdatedAt > queuedAt && jobs.data?.pending_jobs === 0;
  useEffect(() => {
    if (!isDone) return;
    setQueuedAt(null);
    reload();
  }, [isDone, reload]);

  const saved = primer.metadata.source_query;
  return (
    <>
      <Button size="sm" icon={RefreshCw} loading={queuedAt !== null} onClick={() => setOpen(true)}>
        Refresh
      </Button>
      <Dialog
        open={isOpen}
        onOpenChange={setOpen}
        title="Refresh from a query"
        description={`${hasLlm ? "The LLM rewrites the primer from" : "The primer becomes a list of"} what the query recalls. The present text stays in its history.`}
        onSubmit={(form) => refresh.mutate({ bank, key: primer.key, query: String(form.get("query")) })}
        footer={<FormFooter submitLabel="Refresh primer" loading={refresh.isPending} />}
      >
        <TextareaField
          name="query"
          label="Query"
          hint="Saved with the primer for next time."
          placeholder="How do we build, test and release?"
          required
          defaultValue={typeof saved === "string" ? saved : ""}
          error={refresh.error?.message}
        />
      </Dialog>
    </>
  );
}
