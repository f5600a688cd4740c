"use client";

import { type ReactNode, useState } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { BanksPicker } from "@/components/banks/bank-picker";
import { useFreeKeyName } from "@/components/connect/use-free-key-name";
import { Checkbox } from "@/components/ui/checkbox";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, TextField } from "@/components/ui/field";
import { grants, PERMISSION_MEANINGS, PERMISSIONS, type Permission } from "@/lib/contract/permissions";
import type { ApiKey, ToolRule } from "@/lib/contract/schemas/api-key";
import { type KeyDraft, SAME_EXPIRY } from "./key-draft";

interface DraftProps {
  draft: KeyDraft;
  onChange: (changes: Partial<KeyDraft>) => void;
}

const MEMORY_PERMISSIONS = PERMISSIONS.filter((permission) => permission.startsWith("memory:"));
const MANAGING_PERMISSIONS = PERMISSIONS.filter((permission) => !MEMORY_PERMISSIONS.includes(permission));
const LIFETIMES = [
  { value: "", label: "Never" },
  { value: "1", label: "In a day" },
  { value: "7", label: "In 7 days" },
  { value: "30", label: "In 30 days" },
  { value: "90", label: "In 90 days" },
  { value: "365", label: "In a year" },
];
const TOOL_OPERATIONS = [
  { operation: "record", label: "Record a fact" },
  { operation: "update", label: "Update a fact" },
  { operation: "forget", label: "Forget a fact" },
] as const;
const TOOL_RULES = [
  { value: "allow", label: "Allow" },
  { value: "review", label: "Hold for review" },
  { value: "deny", label: "Deny" },
];

export function KeyFields({ draft, onChange, edited }: DraftProps & { edited?: ApiKey }): ReactNode {
  const expiresAt = edited?.expires_at;
  const isNameTaken = useFreeKeyName(draft.name.trim(), edited?.id) !== draft.name.trim();
  const present = expiresAt
    ? [
        {
          value: SAME_EXPIRY,
          label: new Date(expiresAt).toLocaleDateString(undefined, { dateStyle: "medium" }),
        },
      ]
    : [];
  const [opened] = useState({
    managing: draft.permissions.some((permission) => MANAGING_PERMISSIONS.includes(permission)),
    limits: draft.user !== "" || Object.values(draft.tool_policy).some((rule) => rule !== "allow"),
  });
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-[2fr_1fr]">
        <TextField
          label="Name"
          hint={
            isNameTaken ? (
              <span className="text-warning">
                Another key has this name, so their changes will look alike in history.
              </span>
            ) : (
              "History shows it beside each change that the key makes."
            )
          }
          placeholder="Coding agent on my laptop"
          required
          maxLength={200}
          autoComplete="off"
          value={draft.name}
          onChange={(event) => onChange({ name: event.target.value })}
        />
        <SelectField
          label="Expires"
          options={[...present, ...LIFETIMES]}
          value={draft.days}
          onChange={(event) => onChange({ days: event.target.value })}
        />
      </div>
      <BanksPicker
        label="Banks"
        placeholder="All your banks, and new ones"
        value={draft.banks}
        onChange={(banks) => onChange({ banks })}
      />
      <fieldset>
        <legend className="mb-2 font-medium text-xs">Permissions</legend>
        <PermissionChoices choices={MEMORY_PERMISSIONS} draft={draft} onChange={onChange} />
      </fieldset>
      <Checkbox
        label="Protect history"
        hint="The key's deletes only archive, so whatever it does can be undone."
        checked={draft.protect_history}
        onCheckedChange={(protect_history) => onChange({ protect_history })}
        className="border-t pt-4"
      />
      <div className="divide-y overflow-hidden rounded-lg border">
        <Disclosure title="Permissions to manage banks, keys and accounts" defaultOpen={opened.managing}>
          <PermissionChoices choices={MANAGING_PERMISSIONS} draft={draft} onChange={onChange} />
        </Disclosure>
        <Disclosure title="Limit to one user, or limit the memory tool" defaultOpen={opened.limits}>
          <UserLimits draft={draft} onChange={onChange} />
        </Disclosure>
      </div>
    </>
  );
}

function PermissionChoices({
  choices,
  draft: { permissions },
  onChange,
}: DraftProps & { choices: Permission[] }): ReactNode {
  const isAdmin = useAccount().role === "admin";

  function choice(permission: Permission): ReactNode {
    const others = permissions.filter((held) => held !== permission);
    return (
      <Checkbox
        key={permission}
        label={permission}
        hint={PERMISSION_MEANINGS[permission]}
        checked={grants(permissions, permission)}
        disabled={grants(others, permission)}
        onCheckedChange={(checked) => onChange({ permissions: checked ? [...others, permission] : others })}
        className="[&_label]:font-mono [&_label]:text-xs"
      />
    );
  }

  return (
    <div className="grid gap-x-4 gap-y-2 sm:grid-cols-2">
      {choices.filter((permission) => isAdmin || permission !== "admin").map(choice)}
    </div>
  );
}

function UserLimits({ draft, onChange }: DraftProps): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-3">
      <TextField
        label="User"
        hint="The key then reaches only this user's memory and sessions."
        placeholder="Any user"
        autoComplete="off"
        value={draft.user}
        onChange={(event) => onChange({ user: event.target.value })}
        className="sm:col-span-3"
      />
      {TOOL_OPERATIONS.map(({ operation, label }) => (
        <SelectField
          key={operation}
          label={label}
          options={TOOL_RULES}
          value={draft.tool_policy[operation]}
          onChange={(event) =>
            onChange({ tool_policy: { ...draft.tool_policy, [operation]: event.target.value as ToolRule } })
          }
        />
      ))}
    </div>
  );
}
