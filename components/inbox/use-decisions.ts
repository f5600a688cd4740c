import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "@/components/data/call";
import { dropOrphanedDrafts } from "@/components/data/draft-store";
import { type BankRequest, useUndo } from "@/components/data/undo";
import { useConfirm } from "@/components/ui/confirm";
import { plural } from "@/components/ui/format";
import { toast, toastError } from "@/components/ui/toast";
import type { Json } from "@/lib/contract/json";
import type { Proposal } from "@/lib/contract/schemas/review";

export type Decision = "accept" | "reject" | "reopen";

export interface Decisions {
  /** Proposals that have been decided here, until the list has caught up. */
  settling: ReadonlySet<string>;
  /** Resolves to whether it went through. */
  decide(decision: Decision, proposals: Proposal[], value?: Json): Promise<boolean>;
}

/** A bank's proposals are decided together, so a choice that spans banks is a request for each. */
async function send(decision: Decision, proposals: Proposal[], value?: Json): Promise<BankRequest[]> {
  const requests: BankRequest[] = [];
  for (const bank of new Set(proposals.map(({ bank_id }) => bank_id))) {
    const decided = proposals
      .filter(({ bank_id }) => bank_id === bank)
      // Accepting must not overwrite a version that the reviewer has not seen.
      .map(({ id, replaces }) => ({
        id,
        value,
        if_version: decision === "accept" ? (replaces[0]?.version ?? 0) : undefined,
      }));
    const { requestId } = await request("decideProposals", { bank, decision, proposals: decided });
    requests.push({ bank, requestId });
  }
  return requests;
}

export function useDecisions(): Decisions {
  const [settling, setSettling] = useState<ReadonlySet<string>>(new Set());
  const queries = useQueryClient();
  const confirm = useConfirm();
  const offerUndo = useUndo();

  function confirmDeletes(proposals: Proposal[]): Promise<boolean> | true {
    const count = proposals.filter(({ action }) => action === "delete").length;
    const description = "Accepting removes the text and its history. It cannot be undone.";
    return (
      count === 0 ||
      confirm({
        title: `Delete ${plural(count, "memory", "memories")} for good?`,
        description,
        confirmLabel: "Accept and delete",
      })
    );
  }

  async function decide(decision: Decision, proposals: Proposal[], value?: Json): Promise<boolean> {
    if (proposals.length === 0 || (decision === "accept" && !(await confirmDeletes(proposals)))) return false;
    const ids = proposals.map(({ id }) => id);
    const count = plural(ids.length, "proposal");
    // An edit stays on screen until it is saved, so a failure cannot lose what was typed.
    if (value === undefined) setSettling((before) => new Set([...before, ...ids]));
    try {
      const requests = await send(decision, proposals, value);
      if (decision === "reopen") toast("Back in the inbox");
      else if (decision === "reject") offerUndo(`Rejected ${count}`, requests);
      else if (proposals.every(({ action }) => action !== "delete")) offerUndo(`Accepted ${count}`, requests);
      else {
        toast(`Accepted ${count}`);
        void dropOrphanedDrafts();
      }
      return true;
    } catch (error) {
      toastError(error);
      return false;
    } finally {
      void queries
        .invalidateQueries()
        .then(() => setSettling((before) => new Set([...before].filter((id) => !ids.includes(id)))));
    }
  }

  return { settling, decide };
}
