"use client";

import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { BankFilterBar } from "@/components/banks/bank-filter-bar";
import { Queue } from "@/components/queue/queue";
import { Page, PageHeader } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { DecidedList } from "./decided-list";

const STATUSES = [
  { value: "pending", label: "Pending" },
  { value: "accepted", label: "Accepted" },
  { value: "rejected", label: "Rejected" },
] as const;
const params = {
  status: parseAsStringLiteral(STATUSES.map(({ value }) => value)).withDefault("pending"),
  bank: parseAsString,
};
const ALL_CLEAR = {
  title: "Nothing to review",
  description:
    "Proposed notes, an agent's changes to locked memories, and writes from keys that need review all wait here.",
};

/** The queue's held changes, and those that have been decided. */
export function InboxPage(): ReactNode {
  const [{ status, bank }, setParams] = useQueryStates(params);
  return (
    <Page width="narrow">
      <PageHeader
        title="Review inbox"
        description="Changes that wait for a person. Nothing here is recalled until it is accepted."
      />
      <BankFilterBar
        bank={bank}
        onBank={(id) => setParams({ bank: id })}
        isFiltered={bank !== null}
        onClear={() => setParams({ bank: null })}
      >
        <Segmented
          label="Status"
          options={STATUSES}
          value={status}
          onChange={(chosen) => setParams({ status: chosen })}
        />
      </BankFilterBar>
      {status === "pending" ? (
        <Queue key={bank} bank={bank ?? undefined} only="held" allClear={ALL_CLEAR} />
      ) : (
        <DecidedList status={status} bank={bank ?? undefined} />
      )}
    </Page>
  );
}
