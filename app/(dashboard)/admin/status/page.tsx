import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { StatusPage } from "@/components/status/status-page";
import { requireAdmin } from "@/lib/web/auth/session";

export const metadata: Metadata = { title: "Status" };

export default async function Page(): Promise<ReactNode> {
  await requireAdmin();
  return (
    <Prefetch reads={[["getStatus", {}]]}>
      <StatusPage />
    </Prefetch>
  );
}
