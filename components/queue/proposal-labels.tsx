import { Lock } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { isGeneratedKey } from "@/components/memory/title";
import { Badge, type Tone } from "@/components/ui/badge";
import type { Proposal } from "@/lib/contract/schemas/review";
import { removes } from "./proposal-diff";

function kindOf(proposal: Proposal): [label: string, tone: Tone] {
  if (proposal.action === "note") return ["Note", "violet"];
  if (removes(proposal)) return [proposal.action === "delete" ? "Delete" : "Forget", "danger"];
  if (proposal.status === "accepted") return ["Write", "info"];
  return proposal.replaces.length > 0 ? ["Edit", "info"] : ["New", "success"];
}

export function ProposalKind({ proposal }: { proposal: Proposal }): ReactNode {
  const [label, tone] = kindOf(proposal);
  return <Badge tone={tone}>{label}</Badge>;
}

/** What kind of change a proposal is, to what, and where it came from. */
export function ProposalLabels({ proposal }: { proposal: Proposal }): ReactNode {
  const { bank_id, key, thread_id, status, replaces } = proposal;
  return (
    <>
      <ProposalKind proposal={proposal} />
      {proposal.is_edited && <Badge>Edited</Badge>}
      {status === "pending" && replaces.some(({ is_locked }) => is_locked) && (
        <Badge icon={Lock}>Locked</Badge>
      )}
      {key && !isGeneratedKey(key) && <span className="max-w-full truncate font-mono text-xs">{key}</span>}
      {thread_id && (
        <Link
          href={`/banks/${bank_id}/threads?thread=${thread_id}`}
          prefetch={false}
          className="link text-xs"
        >
          Source thread
        </Link>
      )}
    </>
  );
}
