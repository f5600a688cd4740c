import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { TracesPage } from "@/components/traces/traces-page";

export const metadata = { title: "Traces" };

export default function Route(): ReactNode {
  return (
    <Prefetch
      reads={[
        ["listTraces", { limit: 50 }],
        ["summarizeTraces", {}],
      ]}
    >
      <TracesPage />
    </Prefetch>
  );
}
