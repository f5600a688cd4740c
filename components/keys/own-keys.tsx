"use client";

import { KeyRound, Plus } from "lucide-react";
import dynamic from "next/dynamic";
import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { Button } from "@/components/ui/button";
import { plural } from "@/components/ui/format";
import { Page, PageHeader } from "@/components/ui/page";
import { EmptyState, Notice } from "@/components/ui/states";
import { isUnprotected } from "@/lib/contract/key-defaults";
import { CreateKeyDialog } from "./create-key-dialog";
import { keyParams } from "./key-params";
import { KeyTable } from "./key-table";

const KeyPage = dynamic(async () => (await import("./key-page")).KeyPage);

export function OwnKeys(): ReactNode {
  const [{ key }] = useQueryStates(keyParams);
  return key === null ? <KeyList /> : <KeyPage key={key} id={key} />;
}

function KeyList(): ReactNode {
  const query = usePages("listKeys", {});
  const [isCreating, setIsCreating] = useState(false);
  const unprotected = query.data?.flatMap((page) => page.keys).filter(isUnprotected).length ?? 0;
  return (
    <Page>
      <PageHeader
        title="API keys"
        description="An agent uses a key to act for you, within the limits that you give it. Open one to see what it did."
        actions={
          <Button variant="primary" icon={Plus} onClick={() => setIsCreating(true)}>
            New key
          </Button>
        }
      />
      {unprotected > 0 && (
        <Notice tone="warning" title={`${plural(unprotected, "key")} can delete for good`}>
          No rollback brings back what such a key deletes. Protect history, and its deletes only archive.
          Leave that off only for a program that must erase users or delete banks and threads.
        </Notice>
      )}
      <Loaded query={query}>
        {(pages) => {
          const keys = pages.flatMap((page) => page.keys);
          if (keys.length > 0) return <KeyTable keys={keys} />;
          return (
            <EmptyState
              icon={KeyRound}
              title="No keys yet"
              description="Make one for each agent or script. It comes with settings to paste into your MCP client."
            />
          );
        }}
      </Loaded>
      <LoadMore query={query} />
      <CreateKeyDialog open={isCreating} onOpenChange={setIsCreating} />
    </Page>
  );
}
