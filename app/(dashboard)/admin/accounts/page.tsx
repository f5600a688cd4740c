import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AllAccounts } from "@/components/accounts/all-accounts";
import { Prefetch } from "@/components/data/prefetch";
import { requireAdmin } from "@/lib/web/auth/session";

export const metadata: Metadata = { title: "Accounts" };

export default async function AllAccountsPage(): Promise<ReactNode> {
  await requireAdmin();
  return (
    <Prefetch reads={[["listAccounts", {}]]}>
      <AllAccounts />
    </Prefetch>
  );
}
