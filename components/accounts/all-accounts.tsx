"use client";

import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { Button } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { ActionsTh, StackingTable, Th } from "@/components/ui/table";
import type { Invitation } from "@/lib/contract/schemas/account";
import { AccountRow } from "./account-row";
import { InviteDialog, InviteLinkDialog } from "./invite-dialog";

export function AllAccounts(): ReactNode {
  const query = usePages("listAccounts", {});
  const [dialog, setDialog] = useState<"invite" | Invitation | null>(null);
  const close = (): void => setDialog(null);

  return (
    <Page>
      <PageHeader
        title="Accounts"
        description="The people who can sign in. Disabling an account stops its sign-ins and keys at once, and keeps its banks."
        actions={
          <Button variant="primary" icon={UserPlus} onClick={() => setDialog("invite")}>
            Invite
          </Button>
        }
      />
      <Loaded query={query}>
        {(pages) => (
          <StackingTable label="Accounts">
            <thead>
              <tr>
                <Th>Account</Th>
                <Th>Role</Th>
                <Th>Status</Th>
                <Th>Last sign-in</Th>
                <ActionsTh />
              </tr>
            </thead>
            <tbody>
              {pages
                .flatMap((page) => page.accounts)
                .map((account) => (
                  <AccountRow key={account.id} account={account} onInvited={setDialog} />
                ))}
            </tbody>
          </StackingTable>
        )}
      </Loaded>
      <LoadMore query={query} />
      {dialog === "invite" && <InviteDialog onInvited={setDialog} onClose={close} />}
      {dialog && dialog !== "invite" && <InviteLinkDialog invitation={dialog} onClose={close} />}
    </Page>
  );
}
