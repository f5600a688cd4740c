"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { BankPicker } from "./bank-picker";

interface BankFilterBarProps {
  bank: string | null;
  onBank: (id: string) => void;
  isFiltered: boolean;
  onClear: () => void;
  /** Shown at the far end, such as a count. */
  summary?: ReactNode;
  /** The page's other filters. */
  children: ReactNode;
}

/** The filters of a list that spans banks. */
export function BankFilterBar({
  bank,
  onBank,
  isFiltered,
  onClear,
  summary,
  children,
}: BankFilterBarProps): ReactNode {
  return (
    <div className="flex flex-wrap items-end gap-3">
      <BankPicker
        label="Bank"
        placeholder="All banks"
        className="w-full sm:w-52"
        value={bank}
        onChange={onBank}
      />
      {children}
      {isFiltered && (
        <Button variant="ghost" onClick={onClear}>
          Clear filters
        </Button>
      )}
      {summary && <p className="ml-auto text-muted leading-8">{summary}</p>}
    </div>
  );
}
