"use client";

import { Database, Plus, Sparkles } from "lucide-react";
import { parseAsString, useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { BankCards } from "@/components/banks/bank-card";
import { CreateBankDialog } from "@/components/banks/create-bank-dialog";
import { LISTED_BANKS } from "@/components/banks/listed-banks";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { Button, ButtonLink } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/input";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { EmptyState } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import { RecentChanges } from "./recent-changes";

const BANKS_PER_PAGE = 24;

export function Overview(): ReactNode {
  const [creating, setCreating] = useState(false);
  const [typed, setTyped] = useQueryState("q", parseAsString.withDefault(""));
  const search = useDebounced(typed) || undefined;
  const query = usePages(
    "listBanks",
    { ...LISTED_BANKS, search, counts: true, limit: BANKS_PER_PAGE },
    { keepPrevious: true },
  );
  const banks = query.data?.flatMap((page) => page.banks) ?? [];
  const hasNoBanks = query.isSuccess && !query.isPlaceholderData && !search && !typed && banks.length === 0;

  return (
    <Page>
      <PageHeader
        title="Home"
        description="What your agents remember, and what changed last."
        actions={
          <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
            New bank
          </Button>
        }
      />
      {hasNoBanks ? (
        <EmptyState
          icon={Database}
          title="You have no banks yet"
          description="A bank holds the memories of one project or one person. Create one, or look around with sample data first."
          action={
            <ButtonLink icon={Sparkles} href="/welcome">
              Get started
            </ButtonLink>
          }
        />
      ) : (
        <div className="grid items-start gap-8 @4xl:grid-cols-[minmax(0,1fr)_20rem]">
          <Section
            title="Banks"
            className="@container"
            actions={
              <SearchInput
                label="Find a bank"
                maxLength={255}
                value={typed}
                onChange={(event) => setTyped(event.target.value)}
              />
            }
          >
            <Loaded query={query}>
              {() =>
                banks.length > 0 ? (
                  <BankCards banks={banks} />
                ) : (
                  <EmptyState
                    title="No bank matches"
                    action={<Button onClick={() => setTyped("")}>Clear the search</Button>}
                  />
                )
              }
            </Loaded>
            <LoadMore query={query} />
          </Section>
          <RecentChanges />
        </div>
      )}
      <CreateBankDialog open={creating} onOpenChange={setCreating} />
    </Page>
  );
}
