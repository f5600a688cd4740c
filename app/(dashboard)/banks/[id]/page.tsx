import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch, type Read } from "@/components/data/prefetch";
import { MemoryList } from "@/components/list/memory-list";

export const metadata: Metadata = { title: "Memories" };

interface PageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<{ q?: string }>;
}

export default async function MemoriesPage({ params, searchParams }: PageProps): Promise<ReactNode> {
  const [{ id: bank }, { q }] = await Promise.all([params, searchParams]);
  const reads: Read[] = [
    ["previewMemories", { bank, scope: "active", sort: "memory_at", order: "desc", limit: 200 }],
  ];
  return (
    <Prefetch reads={q ? [] : reads}>
      <MemoryList />
    </Prefetch>
  );
}
