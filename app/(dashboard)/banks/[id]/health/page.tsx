import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { HealthPage } from "@/components/health/health-page";

export const metadata = { title: "Health" };

export default async function Route({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return (
    <Prefetch reads={[["listQueue", { bank: (await params).id }]]}>
      <HealthPage />
    </Prefetch>
  );
}
