import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { BankProvider } from "@/components/banks/bank-context";
import { BankHeader } from "@/components/banks/bank-header";
import { Prefetch } from "@/components/data/prefetch";
import type { OutputOf } from "@/lib/contract";
import { requireAccount } from "@/lib/web/auth/session";
import { host } from "@/lib/web/host";

interface BankLayoutProps {
  params: Promise<{ id: string }>;
  children: ReactNode;
}

export default async function BankLayout({ params, children }: BankLayoutProps): Promise<ReactNode> {
  const { caller } = await requireAccount();
  const input = { bank: (await params).id };
  const bank = await host().perform(caller, "getBank", input);
  if (!bank.ok) {
    if (bank.code === "not_found" || bank.code === "invalid_input") notFound();
    throw new Error(bank.error);
  }
  return (
    <Prefetch
      reads={[
        ["getBank", input],
        ["countQueue", input],
      ]}
    >
      <BankProvider initial={bank.data as OutputOf<"getBank">}>
        <BankHeader />
        {children}
      </BankProvider>
    </Prefetch>
  );
}
