"use client";

import { Plus, Search } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { BANK_ICONS } from "@/components/banks/bank-icon";
import { isListedBank, LISTED_BANKS } from "@/components/banks/listed-banks";
import { WaitingCount } from "@/components/banks/waiting-count";
import { useOperation } from "@/components/data/hooks";
import { type Destination, locate, mainPlaces } from "@/components/navigation/navigation";
import { IconButton } from "@/components/ui/button";
import { isCaptureBank } from "@/lib/contract/capture";
import type { Bank } from "@/lib/contract/schemas/bank";
import { AccountMenu } from "./account-menu";
import { Logo } from "./logo";
import type { Overlay } from "./shell";
import { useBankInPath } from "./use-bank-in-path";

const BANKS_SHOWN = 12;

/** The link that stands for the open page. An end user's bank is under Users, and the inbox is a view of Home. */
function currentHref(pathname: string, isAdmin: boolean, openBank: Bank | undefined): string | undefined {
  if (openBank) return isListedBank(openBank) ? `/banks/${openBank.id}` : "/users";
  return pathname === "/inbox" ? "/" : locate(mainPlaces(isAdmin), pathname).place?.href;
}

export function Sidebar({ onOpen }: { onOpen: (overlay: Overlay) => void }): ReactNode {
  const isAdmin = useAccount().role === "admin";
  const banks = useOperation("listBanks", { ...LISTED_BANKS, limit: BANKS_SHOWN }).data;
  const openBank = useBankInPath();
  const current = currentHref(usePathname(), isAdmin, openBank);
  const listed = banks?.banks.filter((bank) => !isCaptureBank(bank)) ?? [];
  const further =
    openBank && isListedBank(openBank) && !listed.some(({ id }) => id === openBank.id) ? [openBank] : [];
  const bankLinks = [...listed, ...further].map((bank) => ({
    href: `/banks/${bank.id}`,
    label: bank.name,
    icon: BANK_ICONS[bank.kind],
  }));

  return (
    <nav aria-label="Main" className="flex h-full flex-col">
      <div className="flex h-14 shrink-0 items-center justify-between pt-2 pr-2 pl-3.5">
        <Logo />
        <IconButton
          icon={Search}
          label="Open commands"
          title="Search and commands (Ctrl or ⌘ K)"
          onClick={() => onOpen("commands")}
        />
      </div>
      <div className="flex-1 space-y-4 overflow-y-auto px-2 py-1">
        <Links pages={mainPlaces(isAdmin)} current={current} />
        <div>
          <div className="flex items-center justify-between">
            <Link
              href="/banks"
              prefetch={false}
              className="flex h-7 items-center rounded-md px-2 font-medium text-muted text-xs hover:text-ink"
            >
              {banks?.next_cursor ? "All banks" : "Banks"}
            </Link>
            <IconButton icon={Plus} label="Add a bank" onClick={() => onOpen("new-bank")} />
          </div>
          <Links pages={bankLinks} current={current} />
        </div>
      </div>
      <div className="p-2">
        <AccountMenu onOpen={onOpen} />
      </div>
    </nav>
  );
}

interface LinksProps {
  pages: Destination[];
  current: string | undefined;
}

function Links({ pages, current }: LinksProps): ReactNode {
  return (
    <ul className="space-y-px">
      {pages.map(({ href, label, icon: Icon }) => (
        <li key={href}>
          <Link
            href={href}
            prefetch={false}
            aria-current={href === current ? "page" : undefined}
            className="flex h-7 items-center gap-2 rounded-md px-2 text-ink/85 hover:bg-strong/70 aria-[current]:bg-strong aria-[current]:font-medium aria-[current]:text-ink max-md:h-9"
          >
            <Icon aria-hidden className="size-4 shrink-0 text-muted" strokeWidth={1.75} />
            <span className="flex-1 truncate">{label}</span>
            {href === "/" && <WaitingCount tone="accent" />}
          </Link>
        </li>
      ))}
    </ul>
  );
}
