import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { ThreadsPage } from "@/components/threads/threads-page";

export const metadata = { title: "Threads" };

export default async function Route({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id: bank } = await params;
  return (
    <Prefetch reads={[["listThreads", { bank, order: "desc", limit: 50 }]]}>
      <ThreadsPage />
    </Prefetch>
  );
}
