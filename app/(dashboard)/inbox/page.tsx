import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { InboxPage } from "@/components/inbox/inbox-page";

export const metadata = { title: "Review inbox" };

export default function Route(): ReactNode {
  return (
    <Prefetch reads={[["listQueue", { kind: "held" }]]}>
      <InboxPage />
    </Prefetch>
  );
}
