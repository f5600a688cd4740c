"use client";

import { Inbox, Undo2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useChange, usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { AuthorName } from "@/components/memory/author";
import { memoryHref } from "@/components/navigation/navigation";
import { ProposalDiff } from "@/components/queue/proposal-diff";
import { ProposalLabels } from "@/components/queue/proposal-labels";
import { Button } from "@/components/ui/button";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState } from "@/components/ui/states";
import { toast } from "@/components/ui/toast";
import type { Proposal } from "@/lib/contract/schemas/review";

function Decided({ proposal }: { proposal: Proposal }): ReactNode {
  const { id, bank_id, bank_name, session, memory_id, status, decided_by } = proposal;
  const reopen = useChange("decideProposals", { onSuccess: () => toast("Back in the queue") });
  return (
    <li className="flex flex-col gap-2.5 rounded-lg border p-3">
      <div className="flex flex-wrap items-center gap-2">
        <ProposalLabels proposal={proposal} />
        <Link
          href={memory_id ? memoryHref(bank_id, memory_id) : `/banks/${bank_id}`}
          prefetch={false}
          className="link ml-auto max-w-full truncate text-xs"
        >
          {session === null ? bank_name : `${bank_name} / ${session}`}
        </Link>
      </div>
      <ProposalDiff proposal={proposal} />
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="min-w-0 text-muted text-xs">
          From <AuthorName author={proposal.proposed_by} />, <RelativeTime time={proposal.created_at} />
          {decided_by && (
            <>
              {" "}
              · {proposal.is_edited && status === "accepted" ? "edited and accepted" : status} by{" "}
              <AuthorName author={decided_by} /> <RelativeTime time={proposal.decided_at} />
            </>
          )}
        </p>
        {status === "rejected" && (
          <Button
            size="sm"
            icon={Undo2}
            loading={reopen.isPending}
            onClick={() => reopen.mutate({ bank: bank_id, decision: "reopen", proposals: [{ id }] })}
          >
            Reopen
          </Button>
        )}
      </div>
    </li>
  );
}

export function DecidedList({ status, bank }: { status: "accepted" | "rejected"; bank?: string }): ReactNode {
  const query = usePages("listProposals", { status, bank_id: bank, limit: 50 });
  return (
    <>
      <Loaded query={query}>
        {(pages) => {
          const proposals = pages.flatMap((page) => page.proposals);
          if (proposals.length === 0)
            return <EmptyState icon={Inbox} title={`Nothing has been ${status} lately`} />;
          return (
            <ul aria-label="Proposals" className="flex flex-col gap-3">
              {proposals.map((proposal) => (
                <Decided key={proposal.id} proposal={proposal} />
              ))}
            </ul>
          );
        }}
      </Loaded>
      <LoadMore query={query} />
    </>
  );
}
