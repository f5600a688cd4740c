import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TierBoard } from "@/components/board/tier-board";

export const metadata: Metadata = { title: "Board" };

export default function BoardPage(): ReactNode {
  return <TierBoard />;
}
