"use client";

import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { toast } from "@/components/ui/toast";
import { declareReads, hasCode } from "./call";
import { forgetIfOutOfReach, watchForDeletes } from "./forget";

/** Offers sign-in in another tab, since leaving this one would lose whatever is half typed. */
function offerSignIn(error: Error): void {
  if (!hasCode(error, "unauthorized")) return;
  toast("You are signed out.", {
    id: "signed-out",
    action: { label: "Sign in", onClick: () => window.open("/sign-in") },
  });
}

function createClient(reads: string[]): QueryClient {
  declareReads(reads);
  return new QueryClient({
    queryCache: new QueryCache({
      onError(error, query) {
        forgetIfOutOfReach(error, query);
        offerSignIn(error);
      },
    }),
    defaultOptions: {
      // The server is often on this machine, so being offline says nothing about reaching it.
      queries: {
        networkMode: "always",
        gcTime: 0,
        retry: (failures, error) =>
          failures < 2 && (hasCode(error, "unreachable") || hasCode(error, "database_unavailable")),
      },
      mutations: { networkMode: "always", gcTime: 0 },
    },
  });
}

export function QueryProvider({ reads, children }: { reads: string[]; children: ReactNode }): ReactNode {
  const [client] = useState(() => createClient(reads));
  useEffect(() => watchForDeletes(client), [client]);
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
