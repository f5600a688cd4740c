"use client";

import { type ReactNode, useEffect } from "react";
import { discardDrafts } from "@/components/data/draft-store";
import { TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/states";
import type { ProviderChoice } from "@/lib/web/auth/entry";
import { EntryCard } from "./entry-card";
import { EntryForm } from "./entry-form";
import { ProviderButtons } from "./provider-buttons";
import { signInWithPassword, WRONG_PASSWORD } from "./sign-in";

// The address carries only a code, so that a link cannot put its own words on this page.
const PROBLEMS = new Map([
  ["CredentialsSignin", WRONG_PASSWORD],
  ["not_found", "No account has an email that the provider has verified. Ask an admin for an invite."],
  ["forbidden", "This account is disabled. Ask an admin."],
  ["database_unavailable", "The database is not available. Try again shortly."],
]);
const PROVIDER_FAILED =
  "Signing in through the provider did not finish. Try again; the server's log has the cause.";

interface SignInFormProps {
  next: string;
  providers: ProviderChoice[];
  needsSetup: boolean;
  errorCode: string | undefined;
}

export function SignInForm({ next, providers, needsSetup, errorCode }: SignInFormProps): ReactNode {
  // A session that ended elsewhere leaves its drafts here, and they must not wait for whoever signs in next.
  useEffect(discardDrafts, []);

  async function submit(field: (name: string) => string): Promise<void> {
    await signInWithPassword(field("email"), field("password"));
    window.location.replace(next);
  }

  return (
    <>
      <EntryCard title="Sign in">
        {needsSetup && (
          <Notice title="There are no accounts yet">
            Open the setup link that the server printed in its terminal.
          </Notice>
        )}
        <EntryForm
          submitLabel="Sign in"
          onSubmit={submit}
          initialProblem={errorCode && (PROBLEMS.get(errorCode) ?? PROVIDER_FAILED)}
        >
          <TextField label="Email" name="email" type="email" autoComplete="username" required />
          <TextField
            label="Password"
            name="password"
            type="password"
            autoComplete="current-password"
            required
          />
        </EntryForm>
        <ProviderButtons providers={providers} next={next} />
      </EntryCard>
      <p className="text-center text-muted text-xs">
        Locked out? Run <code className="font-mono">cairn reset-password</code> on the server.
      </p>
    </>
  );
}
