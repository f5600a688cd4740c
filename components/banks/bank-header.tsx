"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { bankTabs, locate } from "@/components/navigation/navigation";
import { cn } from "@/components/ui/cn";
import { CopyButton } from "@/components/ui/copy-button";
import { pillClass, tabClass } from "@/components/ui/tabs";
import { AccessBadges } from "./access-badges";
import { useBank } from "./bank-context";
import { BANK_ICONS } from "./bank-icon";
import { WaitingCount } from "./waiting-count";

export function BankHeader(): ReactNode {
  const bank = useBank();
  const tabs = bankTabs(bank);
  const { place, page } = locate(tabs, usePathname());
  const Icon = BANK_ICONS[bank.kind];

  return (
    <div className="@container shrink-0 border-b">
      <div className="flex h-11 items-center gap-2 px-4 pt-1">
        <Icon aria-hidden className="size-4 shrink-0 text-muted" />
        <p className="truncate font-semibold text-base tracking-tight">
          {bank.session_name ? `Session ${bank.session_name}` : bank.name}
        </p>
        <AccessBadges bank={bank} />
        <CopyButton text={bank.id} label="Copy the bank's id" className="[&_svg]:size-3.5" />
        <p className="min-w-0 flex-1 truncate text-muted max-sm:hidden">{bank.description}</p>
      </div>
      <div className="flex @max-3xl:flex-col justify-between">
        <nav aria-label="Bank" className="-mb-px flex overflow-x-auto px-2 [scrollbar-width:none] sm:gap-1">
          {tabs.map((tab) => (
            <Link
              key={tab.href}
              href={tab.href}
              prefetch={false}
              aria-current={tab === place ? "page" : undefined}
              className={cn(tabClass, "max-sm:grow max-sm:justify-center max-sm:px-1")}
            >
              {tab.label}
              {tab.href.endsWith("/health") && (
                <span className="flex empty:hidden max-sm:hidden">
                  <WaitingCount bank={bank.id} />
                </span>
              )}
            </Link>
          ))}
        </nav>
        {place && place.pages.length > 1 && (
          <nav
            aria-label={`Views of ${place.label}`}
            className="flex items-center gap-1 @max-3xl:border-t px-2 @max-3xl:py-1.5 pb-1"
          >
            {place.pages.map((view) => (
              <Link
                key={view.href}
                href={view.href}
                prefetch={false}
                aria-current={view === page ? "true" : undefined}
                className={pillClass}
              >
                <view.icon aria-hidden className="size-3.5" />
                {view.label}
              </Link>
            ))}
          </nav>
        )}
      </div>
    </div>
  );
}
