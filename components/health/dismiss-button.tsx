import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange } from "@/components/data/hooks";
import { useUndo } from "@/components/data/undo";
import { Button } from "@/components/ui/button";

export function DismissButton({ findingId }: { findingId: string }): ReactNode {
  const finding = { bank: useBank().id, finding_id: findingId };
  const offerUndo = useUndo();
  const dismiss = useChange("dismissFinding", {
    onSuccess: (_output, { bank }, requestId) => offerUndo("Dismissed", { bank, requestId }),
  });
  return (
    <Button size="sm" variant="ghost" loading={dismiss.isPending} onClick={() => dismiss.mutate(finding)}>
      Dismiss
    </Button>
  );
}
