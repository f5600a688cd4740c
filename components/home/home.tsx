"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { BankCards } from "@/components/banks/bank-card";
import { NoBanks } from "@/components/banks/banks-page";
import { CreateBankDialog } from "@/components/banks/create-bank-dialog";
import { HOME_BANKS } from "@/components/banks/listed-banks";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { Queue } from "@/components/queue/queue";
import { useMemoryInBank } from "@/components/queue/use-memory-in-bank";
import { Button, ButtonLink } from "@/components/ui/button";
import { Page, Section } from "@/components/ui/page";
import { isCaptureBank } from "@/lib/contract/capture";
import { DailyChart } from "./daily-chart";
import { Learned } from "./learned";

const ALL_CLEAR = {
  title: "Nothing needs you",
  description: "Held changes, conflicts, credentials, repeats and junk come up here as agents write them.",
};

function Banks(): ReactNode {
  const [creating, setCreating] = useState(false);
  const query = useOperation("listBanks", HOME_BANKS);
  return (
    <Section
      title="Banks"
      actions={
        <>
          {query.data?.next_cursor && (
            <ButtonLink href="/banks" prefetch={false} size="sm" variant="ghost">
              All banks
            </ButtonLink>
          )}
          <Button size="sm" icon={Plus} onClick={() => setCreating(true)}>
            New bank
          </Button>
        </>
      }
    >
      <Loaded query={query}>
        {({ banks }) =>
          banks.length > 0 ? <BankCards banks={banks.filter((bank) => !isCaptureBank(bank))} /> : <NoBanks />
        }
      </Loaded>
      <CreateBankDialog open={creating} onOpenChange={setCreating} />
    </Section>
  );
}

export function Home(): ReactNode {
  const { open, panel } = useMemoryInBank();
  return (
    <Page className="grid max-w-360 @4xl:grid-cols-[minmax(0,1fr)_19rem] grid-cols-1 @4xl:grid-rows-[auto_1fr] items-start gap-8">
      <div className="flex min-w-0 flex-col gap-3">
        <div className="flex items-center justify-between gap-3">
          <h1 className="font-semibold text-lg tracking-tight">What needs you</h1>
          <ButtonLink href="/inbox?status=accepted" prefetch={false} size="sm" variant="ghost">
            Past reviews
          </ButtonLink>
        </div>
        <Queue allClear={ALL_CLEAR} />
      </div>
      <div className="@4xl:row-span-2 flex min-w-0 flex-col gap-8 @4xl:pt-1">
        <DailyChart />
        <Learned onOpen={open} />
      </div>
      <Banks />
      {panel}
    </Page>
  );
}
