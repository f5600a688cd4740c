import type { ReactNode } from "react";
import { BankName } from "@/components/banks/bank-picker";
import { TextLine } from "@/components/memory/text-line";
import { isGeneratedKey, oneLine } from "@/components/memory/title";
import { Badge, type Tone } from "@/components/ui/badge";
import type { Outcome } from "@/lib/contract/schemas/recall";
import { SignalShares } from "./signal-shares";

const OUTCOMES: Record<Outcome, { label: string; tone: Tone }> = {
  kept: { label: "In the block", tone: "success" },
  truncated: { label: "Shortened", tone: "warning" },
  cut: { label: "Cut by the cap", tone: "neutral" },
  unrelated: { label: "Not relevant enough", tone: "neutral" },
  repeated: { label: "Said already", tone: "neutral" },
  over_limit: { label: "Past the limit", tone: "neutral" },
  weak: { label: "Too weak", tone: "neutral" },
  sensitive: { label: "Sensitive", tone: "danger" },
};

export interface RankedRow {
  id: string;
  bank_id: string;
  /** 0 for a primer. */
  rank: number;
  /** Missing when the memory is gone. */
  key?: string;
  text?: string;
  score: number;
  signals: Record<string, number>;
  outcome: Outcome;
  remark?: string;
  /** A later memory probably replaces it. A trace does not know which. */
  outdated?: { by?: string };
}

interface RankingListProps {
  label: string;
  rows: RankedRow[];
  /** The score that gets a full bar. */
  top: number;
  showBanks: boolean;
  onOpen: (row: RankedRow) => void;
}

export function RankingList({ label, rows, top, showBanks, onOpen }: RankingListProps): ReactNode {
  return (
    <ol aria-label={label} className="divide-y rounded-lg border">
      {rows.map((row) => (
        <li key={row.bank_id + row.id} className="flex gap-3 px-3 py-2.5">
          <span className="w-5 shrink-0 text-right text-muted text-xs tabular-nums leading-5">
            {row.rank || "–"}
          </span>
          <div className="min-w-0 flex-1 space-y-1">
            <div className="flex flex-wrap items-start gap-x-3 gap-y-1">
              {row.key === undefined ? (
                <p className="flex-1 basis-56 text-muted">Deleted, expired or hidden from you</p>
              ) : (
                <button
                  type="button"
                  onClick={() => onOpen(row)}
                  className="min-w-0 flex-1 basis-56 rounded-sm text-left hover:underline"
                >
                  <span className="wrap-anywhere line-clamp-3">
                    <TextLine
                      text={
                        oneLine(row.text ?? "") || (isGeneratedKey(row.key) ? "Untitled memory" : row.key)
                      }
                    />
                  </span>
                </button>
              )}
              <div className="flex items-center gap-2">
                {row.rank === 0 && <Badge tone="violet">Primer</Badge>}
                {row.remark && <Badge tone="info">{row.remark}</Badge>}
                <Badge tone={OUTCOMES[row.outcome].tone}>{OUTCOMES[row.outcome].label}</Badge>
                {row.score > 0 && (
                  <span className="font-medium text-xs tabular-nums">{row.score.toFixed(2)}</span>
                )}
              </div>
            </div>
            {row.outdated && (
              <p className="wrap-anywhere text-warning text-xs">
                Probably replaced by {row.outdated.by ?? "a later memory"}
              </p>
            )}
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs">
              {row.score > 0 && <SignalShares signals={row.signals} score={row.score} top={top} />}
              <span className="ml-auto flex min-w-0 gap-3">
                {row.text && row.key && !isGeneratedKey(row.key) && (
                  <span className="max-w-48 truncate font-mono">{row.key}</span>
                )}
                {showBanks && (
                  <span className="max-w-40 truncate">
                    <BankName bank={row.bank_id} />
                  </span>
                )}
              </span>
            </div>
          </div>
        </li>
      ))}
    </ol>
  );
}
