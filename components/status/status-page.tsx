"use client";

import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { isAway, useConnection } from "@/components/data/updates/connection";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { formatBytes, formatCount, plural } from "@/components/ui/format";
import { Card, Details, Page, PageHeader, Section, Stat } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import {
  concernsOf,
  databaseFigures,
  formatSeconds,
  jobFigures,
  limitFigures,
  processFigures,
  type Status,
} from "./figures";
import { useStatus } from "./use-status";

export function StatusPage(): ReactNode {
  const isLost = isAway(useConnection());
  const status = useStatus(!isLost);
  return (
    <Page>
      <PageHeader title="Status" description="How this instance is doing. It refreshes by itself." />
      <Loaded query={status}>
        {(data) => <StatusReport status={data} isCurrent={!isLost && !status.error} />}
      </Loaded>
    </Page>
  );
}

function StatusReport({ status, isCurrent }: { status: Status; isCurrent: boolean }): ReactNode {
  const concerns = isCurrent ? concernsOf(status) : [];
  const sections = [
    { title: "Database", items: databaseFigures(status) },
    { title: "This process", items: processFigures(status) },
    { title: "Background jobs", items: jobFigures(status) },
    { title: "Limits", items: limitFigures(status) },
  ];
  return (
    <>
      {!isCurrent && (
        <Notice tone="danger" title="The status cannot be read just now.">
          These are the last figures that the server gave.
        </Notice>
      )}
      {isCurrent && concerns.length === 0 && (
        <Notice tone="success" title="The database is answering and jobs are keeping up." />
      )}
      {concerns.map(({ title, advice }) => (
        <Notice key={title} tone="warning" title={title}>
          {advice}
        </Notice>
      ))}
      <div className="grid @2xl:grid-cols-4 grid-cols-2 gap-3">
        <Stat
          label="Memories"
          value={formatCount(status.totals.memories)}
          hint={`in ${plural(status.totals.banks, "bank")}`}
        />
        <Stat label="Accounts" value={formatCount(status.totals.accounts)} />
        <Stat label="Database size" value={formatBytes(status.database.bytes)} />
        <Stat
          label="Running for"
          value={formatSeconds(status.process.uptime_seconds)}
          hint={`Cairn ${status.version}`}
        />
      </div>
      <div className="grid @2xl:grid-cols-2 gap-6">
        {sections.map(({ title, items }) => (
          <Section key={title} title={title}>
            <Card>
              <Details items={items} />
            </Card>
          </Section>
        ))}
      </div>
      <Section
        title="Backup"
        description="Run this on the server's machine, with the server's settings. It can stay running."
      >
        <CodeSnippet code="cairn backup" />
      </Section>
    </>
  );
}
