import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { EntitiesPage } from "@/components/entities/entities-page";

export const metadata = { title: "Entities" };

export default async function Entities({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id: bank } = await params;
  return (
    <Prefetch reads={[["listEntities", { bank }]]}>
      <EntitiesPage />
    </Prefetch>
  );
}
