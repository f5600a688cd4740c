"use client";

import { Route } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { TracePanel } from "@/components/traces/trace-panel";
import { TraceTable } from "@/components/traces/trace-table";
import { EmptyState } from "@/components/ui/states";
import { keyParams } from "./key-params";

export function KeyRecalls({ keyId }: { keyId: string }): ReactNode {
  const [{ trace }, setParams] = useQueryStates(keyParams);
  const traces = usePages("listTraces", { actor_id: keyId, limit: 50 });
  const open = (id: string | null): void =>
    void setParams({ trace: id }, { history: trace ? "replace" : "push" });
  return (
    <>
      <Loaded query={traces}>
        {(pages) => {
          const rows = pages.flatMap((page) => page.traces);
          if (rows.length === 0)
            return <EmptyState icon={Route} title="No recall by this key is on record" />;
          return <TraceTable traces={rows} openId={trace} onOpen={open} />;
        }}
      </Loaded>
      <LoadMore query={traces} />
      {trace && <TracePanel id={trace} onClose={() => open(null)} />}
    </>
  );
}
