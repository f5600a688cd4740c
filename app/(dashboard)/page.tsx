import type { Metadata } from "next";
import type { ReactNode } from "react";
import { HOME_BANKS } from "@/components/banks/listed-banks";
import { Prefetch, type Read } from "@/components/data/prefetch";
import { Home } from "@/components/home/home";

export const metadata: Metadata = { title: "Home" };

const READS: Read[] = [
  ["listQueue", {}],
  ["listLearned", {}],
  ["summarizeUse", {}],
  ["listBanks", HOME_BANKS],
];

export default function HomePage(): ReactNode {
  return (
    <Prefetch reads={READS}>
      <Home />
    </Prefetch>
  );
}
