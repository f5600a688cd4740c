import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { OwnKeys } from "@/components/keys/own-keys";

export const metadata: Metadata = { title: "API keys" };

export default function OwnKeysPage(): ReactNode {
  return (
    <Prefetch reads={[["listKeys", {}]]}>
      <OwnKeys />
    </Prefetch>
  );
}
