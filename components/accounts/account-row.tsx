"use client";

import { Ban, Ellipsis, Link2, UserCheck } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "@/components/data/call";
import { useChange, useRefresh } from "@/components/data/hooks";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { useConfirm } from "@/components/ui/confirm";
import { Select } from "@/components/ui/input";
import { Menu, MenuItem } from "@/components/ui/menu";
import { RelativeTime } from "@/components/ui/relative-time";
import { ActionsTd, StackedLabel, Td } from "@/components/ui/table";
import { toast, toastError, toastUndo } from "@/components/ui/toast";
import type { Account, AccountRole, Invitation } from "@/lib/contract/schemas/account";
import { useAccount } from "./account-context";
import { ROLE_OPTIONS } from "./invite-dialog";

const STATUSES = {
  active: { label: "Active", tone: "success" },
  invited: { label: "Invited", tone: "info" },
  disabled: { label: "Disabled", tone: "neutral" },
} as const;

interface AccountRowProps {
  account: Account;
  onInvited: (invitation: Invitation) => void;
}

/** An account belongs to no bank, so there is no rollback for it. */
function useAccountUndo(): (message: string, undo: () => Promise<unknown>) => void {
  const refresh = useRefresh();
  return (message, undo) =>
    toastUndo(message, () =>
      undo()
        .then(() => toast("Undone"))
        .finally(refresh),
    );
}

export function AccountRow({ account, onInvited }: AccountRowProps): ReactNode {
  const { id, name, email, role, status } = account;
  const isSelf = id === useAccount().id;
  const confirm = useConfirm();
  const offerUndo = useAccountUndo();
  const refresh = useRefresh();
  const update = useChange("updateAccount");
  const invite = useChange("inviteAccount", { onSuccess: onInvited });

  async function changeRole(next: AccountRole): Promise<void> {
    const question = {
      title: "Stop being an admin?",
      description: "Only another admin can make you one again.",
      confirmLabel: "Become a member",
    };
    if (isSelf && !(await confirm(question))) return;
    const message = `${email} is now ${next === "admin" ? "an admin" : "a member"}`;
    const onSuccess = (): void => {
      // The whole shell changes for someone who is no longer an admin.
      if (isSelf) window.location.assign("/");
      else offerUndo(message, () => call("updateAccount", { id, role }));
    };
    update.mutate({ id, role: next }, { onSuccess });
  }

  // Disabling ends an invitation for good, so an account that comes back before it has joined gets a new link.
  async function setDisabled(disabled: boolean): Promise<void> {
    const changed = await call("updateAccount", { id, disabled });
    if (changed.status === "invited") onInvited(await call("inviteAccount", { email, role: changed.role }));
  }

  function toggleDisabled(): void {
    const disabled = status !== "disabled";
    setDisabled(disabled)
      .then(
        () => offerUndo(`${disabled ? "Disabled" : "Enabled"} ${email}`, () => setDisabled(!disabled)),
        toastError,
      )
      .finally(refresh);
  }

  return (
    <tr>
      <Td>
        <div className="flex items-center gap-2">
          <span className="max-w-64 truncate font-medium">{name}</span>
          {isSelf && <Badge>You</Badge>}
        </div>
        <p className="max-w-72 truncate text-muted text-xs">{email}</p>
      </Td>
      <Td>
        <Select
          aria-label={`Role of ${email}`}
          options={ROLE_OPTIONS}
          value={role}
          onChange={(event) => changeRole(event.target.value as AccountRole)}
          className="w-28"
        />
      </Td>
      <Td>
        <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
      </Td>
      <Td className="@max-2xl:w-full">
        <StackedLabel>Last sign-in</StackedLabel>
        <RelativeTime time={account.last_sign_in_at} />
      </Td>
      <ActionsTd>
        {!isSelf && (
          <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${email}`} />}>
            {status === "invited" && (
              <MenuItem icon={Link2} onSelect={() => invite.mutate({ email, role })}>
                New invite link
              </MenuItem>
            )}
            {status === "disabled" ? (
              <MenuItem icon={UserCheck} onSelect={toggleDisabled}>
                Enable
              </MenuItem>
            ) : (
              <MenuItem icon={Ban} danger onSelect={toggleDisabled}>
                Disable
              </MenuItem>
            )}
          </Menu>
        )}
      </ActionsTd>
    </tr>
  );
}
