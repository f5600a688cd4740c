"use client";

import { RefreshCw } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useOperation, usePages, useRefresh } from "@/components/data/hooks";
import { useOpenMemory } from "@/components/navigation/panel-params";
import { MemoryPanel } from "@/components/panel/memory-panel";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { Page, PageHeader } from "@/components/ui/page";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { Credentials } from "./credentials";
import { Duplicates } from "./duplicates";
import { EmptyQueries } from "./empty-queries";
import { StaleMemories } from "./stale-memories";
import { useScan } from "./use-scan";

const VIEWS = ["duplicates", "credentials", "stale", "never-recalled", "empty-queries"] as const;
type ViewName = (typeof VIEWS)[number];

interface View {
  label: string;
  count: number | undefined;
  hasMore?: boolean;
  content: ReactNode;
}

export function HealthPage(): ReactNode {
  const { id: bank } = useBank();
  const [shown, show] = useQueryState("view", parseAsStringLiteral(VIEWS).withDefault("duplicates"));
  const [openId, open] = useOpenMemory();
  const refresh = useRefresh();
  const stale = usePages("listStaleMemories", { bank, reason: "working" });
  const unrecalled = usePages("listStaleMemories", { bank, reason: "never_recalled" });
  const empty = useOperation("listEmptyQueries", { bank });
  const duplicates = useScan("findDuplicates", bank);
  const credentials = useScan("findCredentials", bank);

  const views: Record<ViewName, View> = {
    duplicates: {
      label: "Duplicates",
      count: duplicates.query.data?.pairs.filter(duplicates.isOpen).length,
      hasMore: duplicates.query.data?.has_more,
      content: <Duplicates scan={duplicates} onOpen={open} />,
    },
    credentials: {
      label: "Credentials",
      count: credentials.query.data?.findings.filter(credentials.isOpen).length,
      hasMore: credentials.query.data?.has_more,
      content: <Credentials scan={credentials} onOpen={open} />,
    },
    stale: {
      label: "Stale",
      count: stale.data?.[0]?.total,
      content: <StaleMemories reason="working" query={stale} onOpen={open} />,
    },
    "never-recalled": {
      label: "Never recalled",
      count: unrecalled.data?.[0]?.total,
      content: <StaleMemories reason="never_recalled" query={unrecalled} onOpen={open} />,
    },
    "empty-queries": {
      label: "Empty queries",
      count: empty.data?.queries.length,
      hasMore: empty.data?.has_more,
      content: <EmptyQueries query={empty} />,
    },
  };

  function scanAgain(): void {
    refresh();
    duplicates.rescan();
    credentials.rescan();
  }

  return (
    <Page>
      <PageHeader
        title="Health"
        description="What deserves a look in this bank. Every fix can be undone, except removing a credential."
        actions={
          <Button
            icon={RefreshCw}
            loading={duplicates.query.isFetching || credentials.query.isFetching}
            onClick={scanAgain}
          >
            Scan again
          </Button>
        }
      />
      <Tabs value={shown} onValueChange={(name) => show(name as ViewName)}>
        <TabList label="Findings">
          {VIEWS.map((name) => {
            const { label, count = 0, hasMore } = views[name];
            return (
              <Tab key={name} value={name}>
                {label}
                {count > 0 && (
                  <Badge tone={name === "credentials" ? "danger" : "neutral"}>
                    {formatCount(count)}
                    {hasMore && "+"}
                  </Badge>
                )}
              </Tab>
            );
          })}
        </TabList>
        {VIEWS.map((name) => (
          <TabPanel key={name} value={name} className="flex flex-col gap-3 pt-4">
            {views[name].content}
          </TabPanel>
        ))}
      </Tabs>
      {openId && <MemoryPanel bank={bank} id={openId} onClose={() => open(null)} />}
    </Page>
  );
}
