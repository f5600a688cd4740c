"use client";

import type { ReactNode } from "react";
import { TextField } from "@/components/ui/field";
import type { ProviderChoice } from "@/lib/web/auth/entry";
import { redeemLinkAction } from "./entry-actions";
import { EntryCard } from "./entry-card";
import { EntryForm } from "./entry-form";
import { NameField } from "./name-field";
import { NewPasswordField } from "./new-password-field";
import { ProviderButtons } from "./provider-buttons";
import { enterWith } from "./sign-in";

interface InviteFormProps {
  token: string;
  email: string;
  providers: ProviderChoice[];
}

export function InviteForm({ token, email, providers }: InviteFormProps): ReactNode {
  async function submit(field: (name: string) => string): Promise<void> {
    const password = field("password");
    const name = field("name").trim() || undefined;
    await enterWith(await redeemLinkAction({ token, name, password }), password, "/welcome");
  }

  return (
    <EntryCard
      title="You are invited"
      description="Cairn is where you see and correct what your agents remember."
    >
      <EntryForm submitLabel="Join" onSubmit={submit}>
        <TextField label="Email" name="email" autoComplete="username" value={email} readOnly />
        <NameField />
        <NewPasswordField />
      </EntryForm>
      <ProviderButtons providers={providers} next="/welcome" />
    </EntryCard>
  );
}
