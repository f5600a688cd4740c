"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { locate, mainPlaces } from "@/components/navigation/navigation";
import { tabClass } from "@/components/ui/tabs";

/** The pages behind the sidebar's current link, if it has several. */
export function PlaceTabs(): ReactNode {
  const { place, page } = locate(mainPlaces(useAccount().role === "admin"), usePathname());
  if (!place || place.pages.length < 2) return null;
  return (
    <div className="shrink-0 border-b">
      <nav aria-label={place.label} className="-mb-px flex overflow-x-auto px-2 pt-1.5 sm:gap-1 sm:px-4">
        {place.pages.map(({ href, label }) => (
          <Link
            key={href}
            href={href}
            prefetch={false}
            aria-current={href === page?.href ? "page" : undefined}
            className={tabClass}
          >
            {label}
          </Link>
        ))}
      </nav>
    </div>
  );
}
