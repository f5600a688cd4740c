import type { ReactNode } from "react";
import { BanksPage } from "@/components/banks/banks-page";

export const metadata = { title: "Banks" };

export default function Route(): ReactNode {
  return <BanksPage />;
}
