import type { ReactNode } from "react";
import { PlansPage } from "@/components/plans/plans-page";

export const metadata = { title: "Plans" };

export default function Page(): ReactNode {
  return <PlansPage />;
}
