"use client";

import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { CredentialPolicyChoice } from "./credential-policy";
import { DeleteBank } from "./delete-bank";
import { DetailsForm } from "./details-form";
import { Sharing } from "./sharing";
import { Visibility } from "./visibility";

export function BankSettings(): ReactNode {
  const bank = useBank();
  const isSession = bank.kind === "session";
  return (
    <Page width="narrow">
      <PageHeader title="Settings" />
      {!bank.isOwner && (
        <Notice>
          You can {bank.canWrite ? "read and write" : "read"} this bank. Only its owner can rename, share or
          delete it.
        </Notice>
      )}
      {isSession && (
        <Notice>This is a session's context memory. Who can see it follows its user's bank.</Notice>
      )}
      {bank.isOwner && !isSession && <DetailsForm key={bank.id} />}
      <Section
        title="Bank id"
        description="It never changes, and it is how a shared or public bank is named in the API."
      >
        <CodeSnippet code={bank.id} />
      </Section>
      {bank.isOwner && !isSession && (
        <>
          <Sharing />
          <Visibility />
        </>
      )}
      <CredentialPolicyChoice />
      {bank.isOwner && <DeleteBank />}
    </Page>
  );
}
