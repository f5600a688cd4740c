import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange } from "@/components/data/hooks";
import { useUndo } from "@/components/data/undo";
import { Button } from "@/components/ui/button";

interface DismissButtonProps {
  findingId: string;
  label: string;
  onChange?: (findingId: string, isDismissed: boolean) => void;
}

export function DismissButton({ findingId, label, onChange }: DismissButtonProps): ReactNode {
  const finding = { bank: useBank().id, finding_id: findingId };
  const offerUndo = useUndo();
  const dismiss = useChange("dismissFinding", {
    onSuccess: (_output, { bank }, requestId) => {
      onChange?.(findingId, true);
      offerUndo("Dismissed", { bank, requestId }, () => onChange?.(findingId, false));
    },
  });
  return (
    <Button size="sm" variant="ghost" loading={dismiss.isPending} onClick={() => dismiss.mutate(finding)}>
      {label}
    </Button>
  );
}
