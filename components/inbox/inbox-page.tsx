"use client";

import { Inbox } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { BankFilterBar } from "@/components/banks/bank-filter-bar";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { plural } from "@/components/ui/format";
import { Page, PageHeader } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { ProposalList } from "./proposal-list";

const STATUSES = [
  { value: "pending", label: "Pending" },
  { value: "accepted", label: "Accepted" },
  { value: "rejected", label: "Rejected" },
] as const;
const params = {
  status: parseAsStringLiteral(STATUSES.map(({ value }) => value)).withDefault("pending"),
  bank: parseAsString,
};

export function InboxPage(): ReactNode {
  const [{ status, bank }, setParams] = useQueryStates(params);
  const proposals = usePages("listProposals", { status, bank_id: bank ?? undefined, limit: 50 });
  const total = proposals.data?.[0]?.total;
  const empty =
    status === "pending" ? (
      <EmptyState
        icon={Inbox}
        title="Nothing to review"
        description="Proposed notes, an agent's changes to locked memories, and writes from keys that need review all wait here."
      />
    ) : (
      <EmptyState icon={Inbox} title={`Nothing has been ${status} lately`} />
    );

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
        summary={total ? plural(total, "proposal") : null}
      >
        <Segmented
          label="Status"
          options={STATUSES}
          value={status}
          onChange={(chosen) => setParams({ status: chosen })}
        />
      </BankFilterBar>
      <Loaded query={proposals}>
        {(pages) => {
          const rows = pages.flatMap((page) => page.proposals);
          return rows.length > 0 ? (
            <ProposalList key={`${status} ${bank}`} proposals={rows} isPending={status === "pending"} />
          ) : (
            empty
          );
        }}
      </Loaded>
      <LoadMore query={proposals} />
    </Page>
  );
}
