import { useCallback } from "react";
import { toast, toastUndo } from "@/components/ui/toast";
import { call } from "./call";
import { useRefresh } from "./hooks";
import { describeUndo, MOST_NAMED } from "./undo-wording";

/** A request that changed a bank. */
export interface BankRequest {
  bank: string;
  requestId: string;
}

/** Says what was done and offers to roll these requests back, last first. `onUndone` runs once that is over. */
export type OfferUndo = (
  message: string,
  requests: BankRequest | BankRequest[],
  onUndone?: () => void,
) => void;

async function rollBack(requests: BankRequest[]): Promise<void> {
  const reports = await Promise.all(
    [...requests]
      .reverse()
      .map(({ bank, requestId }) => call("rollBack", { bank, request_id: requestId, limit: MOST_NAMED })),
  );
  const { title, left } = describeUndo(reports);
  if (left.length === 0) toast(title);
  else toast.warning(title, { description: left.join(" "), duration: 15_000, closeButton: true });
}

let lastOffered: string | undefined;

/** The one Undo for changes to a bank. The server works it out, so it never overwrites a later write. */
export function useUndo(): OfferUndo {
  const refresh = useRefresh();
  return useCallback<OfferUndo>(
    (message, requests, onUndone) => {
      // Both halves of a double submit come here with the one request.
      const offered = JSON.stringify(requests);
      if (offered === lastOffered) return;
      lastOffered = offered;
      toastUndo(message, () => rollBack([requests].flat()).then(onUndone).finally(refresh));
    },
    [refresh],
  );
}
