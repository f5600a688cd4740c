import type { ReactNode } from "react";
import { ConnectAgent } from "@/components/connect/connect-agent";
import { Page, PageHeader } from "@/components/ui/page";

export const metadata = { title: "Connect" };

export default function ConnectPage(): ReactNode {
  return (
    <Page width="narrow">
      <PageHeader
        title="Connect an agent"
        description="Give a coding agent memory of a repository with one command, or give any MCP client the tools."
      />
      <ConnectAgent />
    </Page>
  );
}
