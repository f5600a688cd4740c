"use client";

import { Database, Plus, Sparkles } from "lucide-react";
import Link from "next/link";
import { parseAsString, useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { Button, ButtonLink } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/input";
import { Page, PageHeader } from "@/components/ui/page";
import { EmptyState } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import { BankCards } from "./bank-card";
import { CreateBankDialog } from "./create-bank-dialog";
import { LISTED_BANKS } from "./listed-banks";

export function NoBanks(): ReactNode {
  return (
    <EmptyState
      icon={Database}
      title="You have no banks yet"
      description="A bank holds the memories of one project. Create one, or look around with sample data first."
      action={
        <ButtonLink icon={Sparkles} href="/welcome">
          Get started
        </ButtonLink>
      }
    />
  );
}

export function BanksPage(): ReactNode {
  const [creating, setCreating] = useState(false);
  const [typed, setTyped] = useQueryState("q", parseAsString.withDefault(""));
  const search = useDebounced(typed.trim()) || undefined;
  const query = usePages(
    "listBanks",
    { ...LISTED_BANKS, search, counts: true, limit: 24 },
    { keepPrevious: true },
  );

  return (
    <Page>
      <PageHeader
        title="Banks"
        description={
          <>
            Yours, and those shared with you. End users' banks are under{" "}
            <Link href="/users" className="link">
              Users
            </Link>
            .
          </>
        }
        actions={
          <>
            <SearchInput
              label="Find a bank"
              maxLength={255}
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
            <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
              New bank
            </Button>
          </>
        }
      />
      <Loaded query={query}>
        {(pages) => {
          const banks = pages.flatMap((page) => page.banks);
          if (banks.length > 0) return <BankCards banks={banks} />;
          if (!search && !query.isPlaceholderData) return <NoBanks />;
          return (
            <EmptyState
              title="No bank matches"
              action={<Button onClick={() => setTyped("")}>Clear the search</Button>}
            />
          );
        }}
      </Loaded>
      <LoadMore query={query} />
      <CreateBankDialog open={creating} onOpenChange={setCreating} />
    </Page>
  );
}
