import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { AllKeys } from "@/components/keys/all-keys";
import { requireAdmin } from "@/lib/web/auth/session";

export const metadata: Metadata = { title: "All keys" };

export default async function AllKeysPage(): Promise<ReactNode> {
  await requireAdmin();
  return (
    <Prefetch reads={[["listAllKeys", {}]]}>
      <AllKeys />
    </Prefetch>
  );
}
