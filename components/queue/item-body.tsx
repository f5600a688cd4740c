"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { lineOf } from "@/components/memory/title";
import { Badge } from "@/components/ui/badge";
import { plural } from "@/components/ui/format";
import { Loading, Notice } from "@/components/ui/states";
import type { ItemOf, QueueItem } from "@/lib/contract/schemas/queue";
import type { ProposalReason } from "@/lib/contract/schemas/review";
import { isPair } from "./items";
import { Byline, MemorySide } from "./memory-side";
import { ProposalDiff } from "./proposal-diff";
import { ProposalLabels } from "./proposal-labels";

export type OpenMemory = (memory: { bank_id: string; id: string }) => void;

const WHY_HELD: Record<ProposalReason, string> = {
  locked: "An agent wants to change a memory that a person locked.",
  propose_only: "It comes from a key that may only propose.",
  tool_policy: "It comes from a key whose policy asks for review.",
  pending_note: "This note is not recalled until someone accepts it.",
};
const SUGGESTIONS = { newer: "keep the newer", older: "keep the older", both: "keep both" };

/** Why an item is in the queue. */
export function explain(item: QueueItem): string {
  if (item.kind === "held") return WHY_HELD[item.proposal.reason];
  if (item.kind === "credential") return `A ${item.source} holds what looks like a credential.`;
  if (item.kind === "job") return `It failed after ${plural(item.job.attempts, "attempt")}.`;
  const suggestion =
    isPair(item) && item.suggestion ? ` The model would ${SUGGESTIONS[item.suggestion]}.` : "";
  return item.explanation + suggestion;
}

function HeldChange({ item: { proposal, replaced } }: { item: ItemOf<"held"> }): ReactNode {
  return (
    <div className="flex flex-col gap-2.5 p-3">
      <div className="flex flex-wrap items-center gap-2">
        <ProposalLabels proposal={proposal} />
      </div>
      {proposal.is_stale && (
        <Notice tone="warning">
          The memory changed after this was proposed. It is compared with the present text.
        </Notice>
      )}
      <ProposalDiff proposal={proposal} />
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1 text-xs">
        {replaced && (
          <>
            <dt className="text-muted">Present text</dt>
            <dd>
              <Byline author={replaced.author} at={replaced.written_at} uses={replaced.access_count} />
            </dd>
          </>
        )}
        <dt className="text-muted">Proposed by</dt>
        <dd>
          <Byline author={proposal.proposed_by} at={proposal.created_at} uses={null} />
        </dd>
      </dl>
    </div>
  );
}

/** The queue stores no text, so the words around the credential are read, redacted, when its item opens. */
function Credential({ item, onOpen }: { item: ItemOf<"credential">; onOpen: OpenMemory }): ReactNode {
  const { bank_id, source, source_id: id } = item;
  const scan = useOperation("findCredentials", { bank: bank_id, id });
  return (
    <div className="flex flex-col gap-2 p-3">
      <Loaded query={scan} loading={<Loading rows={1} />}>
        {({ findings: [finding] }) => (
          <>
            <p className="wrap-anywhere text-base">
              {finding?.excerpt ?? "The credential is no longer there."}
            </p>
            <div className="flex flex-wrap gap-1.5">
              {item.rules.map((rule) => (
                <Badge key={rule} tone="danger">
                  {rule}
                </Badge>
              ))}
              {finding?.is_history_only && <Badge>In an earlier version</Badge>}
              {item.is_in_key && <Badge>In the key</Badge>}
            </div>
          </>
        )}
      </Loaded>
      <div className="flex items-center justify-between gap-2">
        <Byline author={item.author} at={item.at} uses={item.access_count} />
        {source === "memory" && (
          <button type="button" className="link min-h-6 text-xs" onClick={() => onOpen({ bank_id, id })}>
            Open
          </button>
        )}
        {source === "thread" && (
          <Link href={`/banks/${bank_id}/threads?thread=${id}`} prefetch={false} className="link text-xs">
            Open the thread
          </Link>
        )}
      </div>
    </div>
  );
}

function StuckTask({ item: { bank_id, memory, plan_key } }: { item: ItemOf<"task"> }): ReactNode {
  return (
    <div className="flex flex-col gap-2 p-3">
      <p className="wrap-anywhere text-base">{lineOf({ excerpt: memory.excerpt })}</p>
      {memory.summary && <p className="wrap-anywhere line-clamp-6 text-muted">{memory.summary}</p>}
      <div className="flex items-center justify-between gap-2">
        <Byline author={memory.author} at={memory.written_at} uses={null} />
        <Link
          href={`/banks/${bank_id}/plans?${new URLSearchParams({ plan: plan_key })}`}
          prefetch={false}
          className="link shrink-0 text-xs"
        >
          Open the plan
        </Link>
      </div>
    </div>
  );
}

/** What a person must read to settle an item. */
export function ItemBody({ item, onOpen }: { item: QueueItem; onOpen: OpenMemory }): ReactNode {
  if (item.kind === "held") return <HeldChange item={item} />;
  if (item.kind === "credential") return <Credential item={item} onOpen={onOpen} />;
  if (item.kind === "task") return <StuckTask item={item} />;
  if (item.kind === "junk") return <MemorySide memory={item.memory} onOpen={onOpen} />;
  if (item.kind === "job") {
    return (
      <div className="flex flex-col gap-1 p-3">
        <p className="text-base">{item.job.label}</p>
        <p className="wrap-anywhere text-muted">{item.job.error}</p>
      </div>
    );
  }
  return (
    <div className="grid @lg:grid-cols-2 @lg:divide-x divide-y @lg:divide-y-0">
      <MemorySide heading="Older" memory={item.older} other={item.newer} onOpen={onOpen} />
      <MemorySide heading="Newer" memory={item.newer} other={item.older} onOpen={onOpen} />
    </div>
  );
}
