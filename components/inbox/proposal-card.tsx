"use client";

import { Check, Lock, Pencil, Undo2, X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect, useRef } from "react";
import { AuthorName } from "@/components/memory/author";
import { memoryHref } from "@/components/navigation/navigation";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { RelativeTime } from "@/components/ui/relative-time";
import { Notice } from "@/components/ui/states";
import type { Json } from "@/lib/contract/json";
import type { Proposal, ProposalReason } from "@/lib/contract/schemas/review";
import { ProposalDiff, removes } from "./proposal-diff";
import { ProposalEditor } from "./proposal-editor";
import type { Decision } from "./use-decisions";

const REASONS: Record<ProposalReason, string | null> = {
  locked: "a person locked this memory",
  propose_only: "this key may only propose",
  tool_policy: "this key's policy asks for review",
  pending_note: null,
};
const GENERATED_KEY = /^(note\/.*|[0-9a-f]{8}-[0-9a-f-]{27})?$/;

function kindOf(proposal: Proposal): [label: string, tone: Tone] {
  if (proposal.action === "note") return ["Note", "violet"];
  if (removes(proposal)) return [proposal.action === "delete" ? "Delete" : "Forget", "danger"];
  if (proposal.status === "accepted") return ["Write", "info"];
  return proposal.replaces.length > 0 ? ["Edit", "info"] : ["New", "success"];
}

export function canEdit({ status, changes }: Proposal): boolean {
  return status === "pending" && "value" in changes;
}

interface ProposalCardProps {
  proposal: Proposal;
  isActive: boolean;
  isSelected: boolean;
  isEditing: boolean;
  onActivate: () => void;
  onSelect: () => void;
  onEdit: (editing: boolean) => void;
  onDecide: (decision: Decision, value?: Json) => void;
}

export function ProposalCard({
  proposal,
  isActive,
  isSelected,
  isEditing,
  onActivate,
  onSelect,
  onEdit,
  onDecide,
}: ProposalCardProps): ReactNode {
  const { bank_id, bank_name, session, key, memory_id, thread_id, status, decided_by } = proposal;
  const [kind, tone] = kindOf(proposal);
  const title = GENERATED_KEY.test(key) ? null : key;
  const name = `${kind} ${title ?? "proposal"} in ${bank_name}`;
  const card = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isActive) card.current?.scrollIntoView({ block: "nearest" });
  }, [isActive]);

  return (
    <li
      ref={card}
      aria-label={name}
      aria-current={isActive || undefined}
      onFocus={onActivate}
      onPointerDown={onActivate}
      className={cn(
        "flex scroll-mt-16 scroll-mb-4 flex-col gap-2.5 rounded-lg border p-3",
        isActive && "border-accent ring-1 ring-accent",
      )}
    >
      <div className="flex flex-wrap items-center gap-2">
        {status === "pending" && (
          <Checkbox hideLabel label={`Select ${name}`} checked={isSelected} onCheckedChange={onSelect} />
        )}
        <Badge tone={tone}>{kind}</Badge>
        {proposal.is_edited && <Badge>Edited</Badge>}
        {status === "pending" && proposal.replaces.some(({ is_locked }) => is_locked) && (
          <Badge icon={Lock}>Locked</Badge>
        )}
        {title && <span className="max-w-full truncate font-medium font-mono text-xs">{title}</span>}
        <Link
          href={memory_id ? memoryHref(bank_id, memory_id) : `/banks/${bank_id}`}
          prefetch={false}
          className="link max-w-full truncate text-xs"
        >
          {session === null ? bank_name : `${bank_name} / ${session}`}
        </Link>
        {thread_id && (
          <Link
            href={`/banks/${bank_id}/threads?thread=${thread_id}`}
            prefetch={false}
            className="link text-xs"
          >
            Source thread
          </Link>
        )}
      </div>
      {proposal.is_stale && (
        <Notice tone="warning">
          The memory changed after this was proposed. It is compared with the present text.
        </Notice>
      )}
      <ProposalDiff proposal={proposal} />
      {isEditing ? (
        <ProposalEditor
          value={proposal.changes.value ?? null}
          onAccept={(value) => onDecide("accept", value)}
          onCancel={() => onEdit(false)}
        />
      ) : (
        <div className="flex flex-wrap items-center gap-2">
          <p className="mr-auto min-w-0 text-muted text-xs">
            From <AuthorName author={proposal.proposed_by} />, <RelativeTime time={proposal.created_at} />
            {!decided_by && REASONS[proposal.reason] && ` · ${REASONS[proposal.reason]}`}
            {decided_by && (
              <>
                {" "}
                · {proposal.is_edited && status === "accepted" ? "edited and accepted" : status} by{" "}
                <AuthorName author={decided_by} /> <RelativeTime time={proposal.decided_at} />
              </>
            )}
          </p>
          {status === "rejected" && (
            <Button size="sm" icon={Undo2} onClick={() => onDecide("reopen")}>
              Reopen
            </Button>
          )}
          {status === "pending" && (
            <div className="flex gap-2">
              <Button size="sm" icon={X} onClick={() => onDecide("reject")}>
                Reject
              </Button>
              {canEdit(proposal) && (
                <Button size="sm" icon={Pencil} onClick={() => onEdit(true)}>
                  Edit
                </Button>
              )}
              <Button
                size="sm"
                icon={Check}
                variant={isActive ? "primary" : "secondary"}
                onClick={() => onDecide("accept")}
              >
                Accept
              </Button>
            </div>
          )}
        </div>
      )}
    </li>
  );
}
