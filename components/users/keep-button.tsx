"use client";

import { Bookmark } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, type OperationError } from "@/components/data/call";
import { useChange } from "@/components/data/hooks";
import { useUndo } from "@/components/data/undo";
import { Diff } from "@/components/diff/diff";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { FormFooter } from "@/components/ui/form-footer";
import { toastError } from "@/components/ui/toast";
import type { Memory } from "@/lib/contract/schemas/memory";

interface KeepButtonProps {
  user: string;
  session: string;
  userBank: string;
  sessionBank: string;
  id: string;
}

export function KeepButton({ user, session, userBank, sessionBank, id }: KeepButtonProps): ReactNode {
  const [choice, setChoice] = useState<{ locked: Memory; kept: Memory } | null>(null);
  const offerUndo = useUndo();

  async function showBoth(lockedId: string): Promise<void> {
    const [locked, kept] = await Promise.all([
      call("getMemory", { bank: userBank, id: lockedId }),
      call("getMemory", { bank: sessionBank, id }),
    ]);
    setChoice({ locked, kept });
  }

  const keep = useChange("keepForUser", {
    onSuccess({ replaced_version }, _input, requestId) {
      setChoice(null);
      const replaced = replaced_version === null ? "" : ". What it replaced is in its history.";
      offerUndo(
        `Moved to user memory${replaced}`,
        [userBank, sessionBank].map((bank) => ({ bank, requestId })),
      );
    },
    onError(error: OperationError) {
      const lockedId = error.code === "version_conflict" ? choice?.locked.id : error.details.memory_id;
      if (typeof lockedId === "string") showBoth(lockedId).catch(toastError);
      else toastError(error);
    },
  });

  return (
    <>
      <Button
        size="sm"
        icon={Bookmark}
        loading={keep.isPending}
        onClick={() => keep.mutate({ user, session, id })}
      >
        Keep for this user
      </Button>
      {choice && (
        <Dialog
          open
          onOpenChange={() => setChoice(null)}
          size="lg"
          title="Replace a locked fact?"
          description={
            keep.error?.code === "version_conflict"
              ? "The locked fact changed a moment ago, so nothing was replaced. This is what it says now."
              : "The user's fact stays locked, and its present text goes to its history."
          }
          onSubmit={() => keep.mutate({ user, session, id, if_version: choice.locked.version })}
          footer={<FormFooter submitLabel="Replace" loading={keep.isPending} />}
        >
          <Diff
            before={choice.locked.value}
            after={choice.kept.value}
            beforeLabel="User memory, locked"
            afterLabel="This session"
          />
        </Dialog>
      )}
    </>
  );
}
