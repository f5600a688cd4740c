"use client";

import { FlaskConical, Pencil, Pin, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { AuthorName } from "@/components/memory/author";
import { StoredText } from "@/components/memory/stored-text";
import { isGeneratedKey, titleOf } from "@/components/memory/title";
import { RefreshPrimerButton } from "@/components/models/refresh-primer-button";
import { useOpenMemory } from "@/components/navigation/panel-params";
import { playgroundHref } from "@/components/navigation/playground-params";
import { MemoryPanel } from "@/components/panel/memory-panel";
import { Button, ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { formatBytes, valueText } from "@/components/ui/format";
import { Card, Page, PageHeader } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState } from "@/components/ui/states";
import type { Memory } from "@/lib/contract/schemas/memory";
import { byteLength } from "@/lib/contract/utf8";
import { NewPrimerDialog } from "./new-primer-dialog";

export function PrimersPage(): ReactNode {
  const { id: bank, canWrite } = useBank();
  const primers = useOperation("listPrimers", { bank });
  const [openId, open] = useOpenMemory();
  const [isCreating, setCreating] = useState(false);
  const create = canWrite && (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New primer
    </Button>
  );
  return (
    <Page width="narrow">
      <PageHeader
        title="Primers"
        description="Standing text that opens the block, word for word, whenever a task names it."
        actions={primers.data?.primers.length ? create : null}
      />
      <Loaded query={primers}>
        {({ primers: list }) =>
          list.length === 0 ? (
            <EmptyState
              icon={Pin}
              title="No primers yet"
              description="Use one for what every task should know whatever it asks: conventions, architecture, how to release."
              action={create}
            />
          ) : (
            list.map((primer) => (
              <PrimerCard key={primer.id} primer={primer} onOpen={() => open(primer.id)} />
            ))
          )
        }
      </Loaded>
      <NewPrimerDialog bank={bank} open={isCreating} onOpenChange={setCreating} />
      {openId && <MemoryPanel bank={bank} id={openId} onClose={() => open(null)} />}
    </Page>
  );
}

function PrimerCard({ primer, onOpen }: { primer: Memory; onOpen: () => void }): ReactNode {
  const { canWrite } = useBank();
  const content = valueText(primer.value);
  return (
    <Card className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <h2
          className={cn(
            "wrap-anywhere mr-auto font-semibold max-sm:basis-full",
            !isGeneratedKey(primer.key) && "font-mono",
          )}
        >
          {titleOf(primer, 60)}
        </h2>
        <ButtonLink
          size="sm"
          variant="ghost"
          icon={FlaskConical}
          href={playgroundHref({ bank: [primer.bank_id], primer: [primer.key], view: "block" })}
        >
          Preview
        </ButtonLink>
        {canWrite && <RefreshPrimerButton primer={primer} />}
        <Button size="sm" icon={Pencil} onClick={onOpen}>
          {canWrite ? "Edit" : "Open"}
        </Button>
      </div>
      {content.trim() ? (
        <StoredText value={primer.value} />
      ) : (
        <p className="text-muted">It is empty, so recall skips it.</p>
      )}
      <p className="text-muted text-xs">
        {formatBytes(byteLength(content))} of the cap · version {primer.version} by{" "}
        <AuthorName author={primer.author} />, <RelativeTime time={primer.written_at} />
      </p>
    </Card>
  );
}
