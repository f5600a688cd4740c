import type { Metadata } from "next";
import type { ReactNode } from "react";
import { MemoryList } from "@/components/list/memory-list";

export const metadata: Metadata = { title: "Memories" };

export default function MemoriesPage(): ReactNode {
  return <MemoryList />;
}
