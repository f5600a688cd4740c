"use client";

import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { BarChart } from "@/components/ui/bar-chart";
import { formatBytes, formatCount } from "@/components/ui/format";
import { Card, Stat } from "@/components/ui/page";

function boundLabel(bytes: number | null): string {
  if (bytes === null) return "more";
  return bytes === 0 ? "none" : formatBytes(bytes).replace(" KiB", "K").replace(" B", "");
}

export function TraceOverview({ bank }: { bank?: string }): ReactNode {
  const { data } = useOperation("summarizeTraces", { bank_id: bank }, { keepPrevious: true });
  if (!data?.total) return null;
  const bars = data.block_sizes.map(({ up_to_bytes, count }) => ({
    label: boundLabel(up_to_bytes),
    value: count,
    tone: up_to_bytes === 0 ? ("warning" as const) : undefined,
  }));
  return (
    <div className="grid grid-cols-2 gap-3 @3xl:grid-cols-4">
      <Stat
        label="Recent recalls"
        value={formatCount(data.total)}
        hint={`Median ${data.median_ms.toFixed(1)} ms`}
      />
      <Stat
        label="Found nothing"
        value={`${Math.round((100 * data.empty) / data.total)}%`}
        hint={`${formatCount(data.empty)} of them`}
      />
      <Card className="col-span-2 px-4 py-3">
        <p className="text-muted text-xs">Block size, up to this many bytes</p>
        <BarChart label="Block sizes" bars={bars} className="mt-1 h-16" />
      </Card>
    </div>
  );
}
