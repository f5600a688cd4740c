import type { ReactNode } from "react";
import { BankActivityPage } from "@/components/activity/activity-page";
import { Prefetch } from "@/components/data/prefetch";

export const metadata = { title: "Activity" };

export default async function Route({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id: bank } = await params;
  return (
    <Prefetch
      reads={[
        ["listActivity", { bank, limit: 30 }],
        ["summarizeActivity", { bank }],
      ]}
    >
      <BankActivityPage />
    </Prefetch>
  );
}
