import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { PlansPage } from "@/components/plans/plans-page";

export const metadata = { title: "Plans" };

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id: bank } = await params;
  return (
    <Prefetch reads={[["listPlans", { bank, include_archived: false, limit: 25 }]]}>
      <PlansPage />
    </Prefetch>
  );
}
