"use client";

import { ChevronDown } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { bankPages, type Destination, isWithin } from "@/components/navigation/navigation";
import { CopyButton } from "@/components/ui/copy-button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { tabClass } from "@/components/ui/tabs";
import { useIsPhone } from "@/components/ui/use-is-phone";
import { AccessBadges } from "./access-badges";
import { useBank } from "./bank-context";
import { BANK_ICONS } from "./bank-icon";

export function BankHeader(): ReactNode {
  const bank = useBank();
  const pathname = usePathname();
  const isPhone = useIsPhone();
  const { tabs, ...rest } = bankPages(bank);
  // A phone has room for the everyday tabs and "More", and nothing else.
  const more = isPhone ? [...rest.more, ...rest.settings] : rest.more;
  const settings = isPhone ? [] : rest.settings;
  const Icon = BANK_ICONS[bank.kind];
  // The first tab's address is the start of every other's, so look from the end.
  const current = [...tabs, ...more, ...settings].findLast(({ href }) => isWithin(pathname, href));
  const currentInMore = more.find((page) => page === current);

  function tab(page: Destination): ReactNode {
    return (
      <Link
        key={page.href}
        href={page.href}
        prefetch={false}
        aria-current={page === current ? "page" : undefined}
        className={tabClass}
      >
        {page.label}
      </Link>
    );
  }

  return (
    <div className="shrink-0 border-b">
      <div className="flex h-11 items-center gap-2 px-4 pt-1">
        <Icon aria-hidden className="size-4 shrink-0 text-muted" />
        <p className="truncate font-semibold text-base tracking-tight">
          {bank.session_name ? `Session ${bank.session_name}` : bank.name}
        </p>
        <AccessBadges bank={bank} />
        <CopyButton text={bank.id} label="Copy the bank's id" className="[&_svg]:size-3.5" />
        <p className="min-w-0 flex-1 truncate text-muted max-sm:hidden">{bank.description}</p>
      </div>
      <nav aria-label="Bank" className="-mb-px flex overflow-x-auto px-2 [scrollbar-width:none] sm:gap-1">
        {tabs.map(tab)}
        {more.length > 0 && (
          <Menu
            align="start"
            trigger={
              <button type="button" aria-current={currentInMore && "page"} className={tabClass}>
                {currentInMore && !isPhone ? currentInMore.label : "More"}
                <ChevronDown aria-hidden className="size-3.5" />
              </button>
            }
          >
            {more.map(({ href, icon, label }) => (
              <MenuItem key={href} href={href} icon={icon}>
                {label}
              </MenuItem>
            ))}
          </Menu>
        )}
        {settings.map(tab)}
      </nav>
    </div>
  );
}
