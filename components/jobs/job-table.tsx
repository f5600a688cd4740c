import { RotateCw, Trash2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { RelativeTime } from "@/components/ui/relative-time";
import { ActionsTd, ActionsTh, Table, Td, Th } from "@/components/ui/table";
import type { Job, JobState } from "@/lib/contract/schemas/job";

export const JOB_STATES: Record<JobState, { label: string; tone: Tone }> = {
  queued: { label: "Queued", tone: "neutral" },
  running: { label: "Running", tone: "info" },
  retrying: { label: "Retrying", tone: "warning" },
  failed: { label: "Failed", tone: "danger" },
};

const WIDE_ONLY = "@max-2xl:hidden";

interface JobTableProps {
  jobs: Job[];
  onRetry: (id: string) => void;
  onDiscard: (id: string) => void;
}

export function JobTable({ jobs, onRetry, onDiscard }: JobTableProps): ReactNode {
  return (
    <Table label="Jobs">
      <thead>
        <tr>
          <Th className="w-full">Job</Th>
          <Th>State</Th>
          <Th className={WIDE_ONLY}>Bank</Th>
          <Th className={cn(WIDE_ONLY, "text-right")}>Attempts</Th>
          <Th className={WIDE_ONLY}>Queued</Th>
          <ActionsTh />
        </tr>
      </thead>
      <tbody>
        {jobs.map(({ id, label, error, state, bank_id, bank_name, attempts, created_at }) => (
          <tr key={id}>
            <Td>
              <p className="font-medium">{label}</p>
              <p className="wrap-anywhere @2xl:hidden text-xs">{bank_name}</p>
              {error && <p className="wrap-anywhere text-muted text-xs">{error}</p>}
            </Td>
            <Td>
              <Badge tone={JOB_STATES[state].tone} className="max-w-none">
                {JOB_STATES[state].label}
              </Badge>
            </Td>
            <Td className={WIDE_ONLY}>
              {bank_id ? (
                <Link href={`/banks/${bank_id}`} prefetch={false} className="link block max-w-56 truncate">
                  {bank_name}
                </Link>
              ) : (
                <span className="whitespace-nowrap text-muted">Whole server</span>
              )}
            </Td>
            <Td className={cn(WIDE_ONLY, "text-right tabular-nums")}>{attempts}</Td>
            <Td className={cn(WIDE_ONLY, "text-muted")}>
              <RelativeTime time={created_at} />
            </Td>
            <ActionsTd>
              <div className="flex @max-2xl:flex-col items-end gap-1">
                {(state === "failed" || state === "retrying") && (
                  <Button size="sm" icon={RotateCw} onClick={() => onRetry(id)}>
                    Retry
                  </Button>
                )}
                {state === "failed" && (
                  <IconButton icon={Trash2} label="Discard" onClick={() => onDiscard(id)} />
                )}
              </div>
            </ActionsTd>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
