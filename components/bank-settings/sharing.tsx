"use client";

import { X } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { useBank } from "@/components/banks/bank-context";
import { useChange, useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { useUndo } from "@/components/data/undo";
import { Button, IconButton } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { Card, Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import type { Share, ShareRole } from "@/lib/contract/schemas/bank";

const ROLES = [
  { value: "reader", label: "Reader" },
  { value: "writer", label: "Writer" },
];

export function Sharing(): ReactNode {
  const { id: bank, kind } = useBank();
  const query = useOperation("listShares", { bank });
  const ownEmail = useAccount().email;
  const [isSelf, setSelf] = useState(false);
  const offerUndo = useUndo();
  const share = useChange("shareBank", {
    silent: true,
    onSuccess: ({ email, role }, _input, requestId) =>
      offerUndo(`Shared with ${email} as a ${role}`, { bank, requestId }),
  });

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    const data = new FormData(form);
    const email = String(data.get("email")).trim().toLowerCase();
    setSelf(email === ownEmail);
    if (email === ownEmail) return;
    share.mutate({ bank, email, role: data.get("role") as ShareRole }, { onSuccess: () => form.reset() });
  }

  return (
    <Section
      title="Sharing"
      description="Readers see the memories and their history. Writers can also change and delete them."
    >
      <Card className="flex flex-col gap-4">
        <form onSubmit={submit} className="flex flex-wrap items-end gap-2">
          <TextField
            label="Email of an account"
            name="email"
            type="email"
            autoComplete="off"
            required
            className="flex-1 basis-52"
          />
          <SelectField label="Role" name="role" options={ROLES} className="w-28" />
          <Button type="submit" loading={share.isPending}>
            Share
          </Button>
        </form>
        {(isSelf || share.error) && (
          <Notice tone="danger">
            {isSelf ? "That is you. Name another account." : share.error?.message}
          </Notice>
        )}
        <Notice tone="warning">
          Everyone you share with, readers too, sees the memories that are marked sensitive
          {kind === "user" && ", and this user's sessions"}.
        </Notice>
        <Loaded query={query}>
          {({ shares }) =>
            shares.length === 0 ? (
              <p className="text-muted">Not shared with anyone.</p>
            ) : (
              <ul aria-label="Shared with" className="-mb-2 divide-y border-t">
                {shares.map((entry) => (
                  <ShareRow key={entry.account_id} bank={bank} share={entry} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Card>
    </Section>
  );
}

function ShareRow({
  bank,
  share: { account_id, email, name, role },
}: {
  bank: string;
  share: Share;
}): ReactNode {
  const offerUndo = useUndo();
  const change = useChange("shareBank", {
    onSuccess: (next, _input, requestId) => offerUndo(`${email} is now a ${next.role}`, { bank, requestId }),
  });
  const remove = useChange("unshareBank", {
    onSuccess: (_output, _input, requestId) =>
      offerUndo(`No longer shared with ${email}`, { bank, requestId }),
  });

  return (
    <li className="flex items-center gap-2 py-2">
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{name}</p>
        <p className="truncate text-muted text-xs">{email}</p>
      </div>
      <Select
        aria-label={`Role of ${email}`}
        options={ROLES}
        value={role}
        onChange={(event) => change.mutate({ bank, email, role: event.target.value as ShareRole })}
        className="w-28"
      />
      <IconButton
        icon={X}
        label={`Stop sharing with ${email}`}
        onClick={() => remove.mutate({ bank, account_id })}
      />
    </li>
  );
}
