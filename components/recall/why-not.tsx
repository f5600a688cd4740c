"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { quotedTitleOf } from "@/components/memory/title";
import { IconButton } from "@/components/ui/button";
import { Loading, Notice } from "@/components/ui/states";
import type { InputOf } from "@/lib/contract";
import type { WhyNotReason } from "@/lib/contract/schemas/recall";

const VERDICTS: Record<WhyNotReason, string> = {
  recalled: "is recalled",
  truncated: "is recalled in part",
  bank: "is in another bank",
  primer: "is a primer",
  archived: "is archived",
  expired: "has expired",
  withheld: "is withheld",
  sensitive: "is sensitive",
  tags: "fails the tag filter",
  tier: "fails the tier filter",
  time: "fails the time filter",
  no_match: "does not match",
  budget: "is outside the budget",
  weak: "matches too weakly",
  limit: "ranks too low",
  unrelated: "is not relevant enough",
  repeated: "is said by another",
  cap: "does not fit the cap",
};

interface WhyNotProps {
  request: InputOf<"recall">;
  memory: { bank: string; id: string };
  onClose: () => void;
}

/** Follows the request as it is edited, so that a fix shows at once. */
export function WhyNot({ request, memory, onClose }: WhyNotProps): ReactNode {
  const stored = useOperation("getMemory", memory).data;
  const name = stored ? quotedTitleOf(stored) : "This memory";
  const verdict = useOperation("explainRecall", { ...request, memory }, { keepPrevious: true });
  return (
    <Loaded query={verdict} loading={<Loading rows={2} />}>
      {({ reason, explanation }) => (
        <Notice
          tone={reason === "recalled" ? "success" : "warning"}
          title={`${name} ${VERDICTS[reason]}`}
          action={<IconButton icon={X} label="Dismiss" onClick={onClose} />}
        >
          {explanation}
        </Notice>
      )}
    </Loaded>
  );
}
