"use client";

import type { ReactNode } from "react";
import { TextField } from "@/components/ui/field";
import { setUpAdminAction } from "./entry-actions";
import { EntryCard } from "./entry-card";
import { EntryForm } from "./entry-form";
import { NameField } from "./name-field";
import { NewPasswordField } from "./new-password-field";
import { enterWith } from "./sign-in";

export function SetupForm({ token }: { token: string }): ReactNode {
  async function submit(field: (name: string) => string): Promise<void> {
    const password = field("password");
    const name = field("name").trim() || undefined;
    await enterWith(
      await setUpAdminAction({ token, name, email: field("email"), password }),
      password,
      "/welcome",
    );
  }

  return (
    <EntryCard
      title="Create the first account"
      description="You will be this server's admin, and can invite others later."
    >
      <EntryForm submitLabel="Create account" onSubmit={submit}>
        <NameField />
        <TextField
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          required
          hint="For signing in. Cairn sends no mail."
        />
        <NewPasswordField />
      </EntryForm>
    </EntryCard>
  );
}
