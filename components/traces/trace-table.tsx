import type { ReactNode } from "react";
import { AuthorName } from "@/components/memory/author";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatBytes, formatCount } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, Td, Th } from "@/components/ui/table";
import type { TraceSummary } from "@/lib/contract/schemas/trace";

const WIDE = "hidden @3xl:table-cell";

/** What stands in for a trace's query when it has none to show. */
export function withoutQuery({ kind }: TraceSummary): string {
  if (kind === "conversation") return "A conversation's start, or a prompt that is private";
  return kind === "context"
    ? "User and session memory"
    : "No query, or one that was erased or is hidden from you";
}

interface TraceTableProps {
  traces: TraceSummary[];
  openId: string | null;
  onOpen: (id: string) => void;
}

export function TraceTable({ traces, openId, onOpen }: TraceTableProps): ReactNode {
  return (
    <Table label="Traces" className="table-fixed">
      <thead>
        <tr>
          <Th>Query</Th>
          <Th className={cn(WIDE, "w-48")}>Banks</Th>
          <Th className={cn(WIDE, "w-36")}>Asked by</Th>
          <Th className="w-20 text-right">Results</Th>
          <Th className={cn(WIDE, "w-20 text-right")}>Block</Th>
          <Th className="w-26 text-right">When</Th>
        </tr>
      </thead>
      <tbody>
        {traces.map((trace) => (
          <tr key={trace.id} className={cn("relative", trace.id === openId && "bg-strong")}>
            <Td>
              <button
                type="button"
                onClick={() => onOpen(trace.id)}
                className={cn(
                  "block w-full truncate text-left after:absolute after:inset-0",
                  !trace.query && "text-muted",
                )}
              >
                {trace.query?.trim() || withoutQuery(trace)}
              </button>
            </Td>
            <Td className={cn(WIDE, "truncate text-muted")}>
              {trace.bank_names[0]}
              {trace.bank_ids.length > 1 && ` +${trace.bank_ids.length - 1}`}
            </Td>
            <Td className={WIDE}>
              <AuthorName author={trace.actor} />
            </Td>
            <Td className="text-right tabular-nums">
              {trace.is_empty ? <Badge tone="warning">Empty</Badge> : formatCount(trace.delivered)}
            </Td>
            <Td className={cn(WIDE, "text-right text-muted tabular-nums")}>
              {formatBytes(trace.block_bytes)}
            </Td>
            <Td className="truncate text-right text-muted">
              <RelativeTime time={trace.at} />
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
