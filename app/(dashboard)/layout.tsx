import type { ReactNode } from "react";
import { LISTED_BANKS } from "@/components/banks/listed-banks";
import { Prefetch, type Read, turnOfPage } from "@/components/data/prefetch";
import { Shell } from "@/components/shell/shell";
import { requireAccount } from "@/lib/web/auth/session";

const SIDEBAR: Read[] = [
  ["listBanks", { ...LISTED_BANKS, limit: 12 }],
  ["countQueue", {}],
];

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { id, email, name, role } = (await requireAccount()).account;
  return (
    <Prefetch reads={SIDEBAR}>
      <Shell account={{ id, email, name, role }} turn={await turnOfPage()}>
        {children}
      </Shell>
    </Prefetch>
  );
}
