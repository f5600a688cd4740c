"use client";

import { ArrowLeft } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { ButtonLink } from "@/components/ui/button";
import { formatDateTime } from "@/components/ui/format";
import { Details, Page } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { isUnprotected } from "@/lib/contract/key-defaults";
import type { ApiKey } from "@/lib/contract/schemas/api-key";
import { KeyChanges } from "./key-changes";
import { KeyMenu } from "./key-menu";
import { keyParams } from "./key-params";
import { KeyReach } from "./key-reach";
import { KeyRecalls } from "./key-recalls";
import { KeyPermissions, KeyStanding } from "./key-standing";
import { ProtectKeyButton } from "./protect-key-button";

/** One key: what it may do, and what it did. */
export function KeyPage({ id }: { id: string }): ReactNode {
  const query = useOperation("getKey", { id });
  const [{ show }, setParams] = useQueryStates(keyParams);
  return (
    <Page>
      <Loaded query={query}>
        {(apiKey) => (
          <>
            <KeyHeader apiKey={apiKey} />
            <Tabs
              value={show}
              onValueChange={(chosen) => setParams({ show: keyParams.show.parse(chosen), trace: null })}
            >
              <TabList label="What it did">
                <Tab value="changes">Changes</Tab>
                <Tab value="recalls">Recalls</Tab>
              </TabList>
              <TabPanel value="changes" className="flex flex-col gap-4 pt-4">
                <KeyChanges keyId={id} />
              </TabPanel>
              <TabPanel value="recalls" className="flex flex-col gap-4 pt-4">
                <KeyRecalls keyId={id} />
              </TabPanel>
            </Tabs>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function KeyHeader({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const identity = [
    { label: "Starts with", value: <span className="font-mono text-xs">{apiKey.start}</span> },
    { label: "Made", value: formatDateTime(apiKey.created_at) },
    { label: "Last used", value: <RelativeTime time={apiKey.last_used_at} /> },
  ];
  const limits = [
    { label: "Permissions", value: <KeyPermissions apiKey={apiKey} /> },
    { label: "Reach", value: <KeyReach apiKey={apiKey} /> },
    {
      label: apiKey.revoked_at ? "Revoked" : "Expires",
      value: <RelativeTime time={apiKey.revoked_at ?? apiKey.expires_at} />,
    },
  ];
  return (
    <div className="space-y-4">
      <div className="flex flex-wrap items-center gap-2">
        <ButtonLink
          href="/keys"
          variant="ghost"
          size="sm"
          icon={ArrowLeft}
          aria-label="All your keys"
          className="-ml-2"
        />
        <h1 className="wrap-anywhere min-w-0 font-semibold text-lg tracking-tight">{apiKey.name}</h1>
        <KeyStanding apiKey={apiKey} />
        <div className="ml-auto flex items-center gap-2">
          {isUnprotected(apiKey) && <ProtectKeyButton apiKey={apiKey} />}
          <KeyMenu apiKey={apiKey} />
        </div>
      </div>
      <div className="grid items-start gap-x-6 gap-y-1.5 @2xl:grid-cols-2 [&_dt]:w-20">
        <Details items={identity} />
        <Details items={limits} />
      </div>
    </div>
  );
}
