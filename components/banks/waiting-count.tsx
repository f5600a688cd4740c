"use client";

import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { Badge, type Tone } from "@/components/ui/badge";
import { MOST_COUNTED } from "@/lib/contract/queue-limits";

/** The sum of some of the queue's counts, with a plus if counting stopped. */
export function countText(counts: number[]): string {
  const sum = counts.reduce((total, count) => total + count, 0);
  return counts.includes(MOST_COUNTED) ? `${sum}+` : String(sum);
}

/** How many items wait in the queue of one bank, or of all. */
export function WaitingCount({ bank, tone }: { bank?: string; tone?: Tone }): ReactNode {
  const counts = Object.values(useOperation("countQueue", { bank }).data?.counts ?? {});
  return counts.some(Boolean) && <Badge tone={tone}>{countText(counts)}</Badge>;
}
