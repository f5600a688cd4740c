"use client";

import { NuqsAdapter } from "nuqs/adapters/next/app";
import type { ReactNode } from "react";
import { QueryProvider } from "@/components/data/query-provider";
import { ConfirmProvider } from "@/components/ui/confirm";
import { Toaster } from "@/components/ui/toast";

export function Providers({ reads, children }: { reads: string[]; children: ReactNode }): ReactNode {
  return (
    <NuqsAdapter>
      <QueryProvider reads={reads}>
        <ConfirmProvider>{children}</ConfirmProvider>
        <Toaster />
      </QueryProvider>
    </NuqsAdapter>
  );
}
