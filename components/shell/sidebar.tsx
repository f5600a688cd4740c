"use client";

import { ChevronRight, Plus, Search } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { BANK_ICONS } from "@/components/banks/bank-icon";
import { useOperation } from "@/components/data/hooks";
import {
  ADMIN_PAGES,
  AGENT_PAGES,
  type Destination,
  isWithin,
  MAIN_PAGES,
  RECALL_PAGES,
} from "@/components/navigation/navigation";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { AccountMenu } from "./account-menu";
import { Logo } from "./logo";
import type { Overlay } from "./shell";
import { useBankInPath } from "./use-bank-in-path";

const BANKS_SHOWN = 7;
const headingClass = "flex h-7 items-center px-2 font-medium text-muted text-xs";

export function Sidebar({ onOpen }: { onOpen: (overlay: Overlay) => void }): ReactNode {
  const { role } = useAccount();
  const pathname = usePathname();
  const banks = useOperation("listBanks", { limit: BANKS_SHOWN }).data;
  const awaitingReview = useOperation("countProposals", {}).data?.pending;
  const listed = banks?.banks ?? [];
  const openBank = useBankInPath();
  const unlisted =
    openBank && !openBank.parent_id && !listed.some(({ id }) => id === openBank.id) ? [openBank] : [];
  const bankLinks = [...listed, ...unlisted].map((bank) => ({
    href: `/banks/${bank.id}`,
    label: bank.name,
    icon: BANK_ICONS[bank.kind],
  }));

  return (
    <nav aria-label="Main" className="flex h-full flex-col">
      <div className="flex h-14 shrink-0 items-center justify-between pt-2 pr-2 pl-3.5">
        <Link href="/" className="flex rounded-md">
          <Logo />
        </Link>
        <IconButton
          icon={Search}
          label="Open commands"
          title="Search and commands (Ctrl or ⌘ K)"
          onClick={() => onOpen("commands")}
        />
      </div>
      <div className="flex-1 space-y-3 overflow-y-auto px-2 py-1">
        <Links pages={MAIN_PAGES} counts={{ "/inbox": awaitingReview }} />
        <div>
          <div className="flex items-center justify-between">
            <p className={headingClass}>Banks</p>
            <IconButton icon={Plus} label="Add a bank" onClick={() => onOpen("new-bank")} />
          </div>
          <Links pages={bankLinks} />
          {banks?.next_cursor && (
            <Link href="/" className="flex h-7 items-center rounded-md pl-8 text-muted hover:text-ink">
              All banks
            </Link>
          )}
        </div>
        <Group title="Recall" pages={RECALL_PAGES} open />
        <Group title="Agents" pages={AGENT_PAGES} open />
        {role === "admin" && <Group title="Admin" pages={ADMIN_PAGES} open={isWithin(pathname, "/admin")} />}
      </div>
      <div className="p-2">
        <AccountMenu onOpen={onOpen} />
      </div>
    </nav>
  );
}

function Group({ title, pages, open }: { title: string; pages: Destination[]; open: boolean }): ReactNode {
  return (
    <details open={open} className="group">
      <summary className={`${headingClass} gap-1 rounded-md hover:text-ink`}>
        {title}
        <ChevronRight aria-hidden className="size-3 group-open:rotate-90" />
      </summary>
      <Links pages={pages} />
    </details>
  );
}

function Links({
  pages,
  counts = {},
}: {
  pages: Destination[];
  counts?: Record<string, number | undefined>;
}): ReactNode {
  const pathname = usePathname();
  return (
    <ul className="space-y-px">
      {pages.map(({ href, label, icon: Icon }) => (
        <li key={href}>
          <Link
            href={href}
            prefetch={false}
            aria-current={isWithin(pathname, href) ? "page" : undefined}
            className="flex h-7 items-center gap-2 rounded-md px-2 text-ink/85 hover:bg-strong/70 aria-[current]:bg-strong aria-[current]:font-medium aria-[current]:text-ink max-md:h-9"
          >
            <Icon aria-hidden className="size-4 shrink-0 text-muted" strokeWidth={1.75} />
            <span className="flex-1 truncate">{label}</span>
            {counts[href] ? <Badge tone="accent">{counts[href]}</Badge> : null}
          </Link>
        </li>
      ))}
    </ul>
  );
}
