import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TierBoard } from "@/components/board/tier-board";
import { Prefetch, type Read } from "@/components/data/prefetch";
import { TIERS } from "@/components/memory/labels";

export const metadata: Metadata = { title: "Board" };

interface PageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<{ q?: string }>;
}

export default async function BoardPage({ params, searchParams }: PageProps): Promise<ReactNode> {
  const [{ id: bank }, { q }] = await Promise.all([params, searchParams]);
  const reads: Read[] = [
    ...TIERS.map((tier): Read => ["previewMemories", { bank, tier, sort: "priority", limit: 50 }]),
    ["countMemories", { bank }],
  ];
  return (
    <Prefetch reads={q ? [] : reads}>
      <TierBoard />
    </Prefetch>
  );
}
