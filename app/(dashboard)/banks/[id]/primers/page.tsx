import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { PrimersPage } from "@/components/primers/primers-page";

export const metadata = { title: "Primers" };

export default async function Route({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id: bank } = await params;
  return (
    <Prefetch reads={[["listPrimers", { bank }]]}>
      <PrimersPage />
    </Prefetch>
  );
}
