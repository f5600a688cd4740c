import type { ReactNode } from "react";
import { ActivityPage } from "@/components/activity/activity-page";
import { Prefetch } from "@/components/data/prefetch";

export const metadata = { title: "Activity" };

export default function Route(): ReactNode {
  return (
    <Prefetch
      reads={[
        ["listActivity", { limit: 30 }],
        ["summarizeActivity", {}],
      ]}
    >
      <ActivityPage />
    </Prefetch>
  );
}
