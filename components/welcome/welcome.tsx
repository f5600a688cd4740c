"use client";

import { KeyRound, Plug, Sparkles } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { CLIENTS, KEY_PLACEHOLDER } from "@/components/connect/client-settings";
import { useChange } from "@/components/data/hooks";
import { CreateKeyDialog } from "@/components/keys/create-key-dialog";
import { Button, ButtonLink } from "@/components/ui/button";
import { CodeSnippet, shellQuote } from "@/components/ui/code-snippet";
import { Card, Page, PageHeader } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { useOrigin } from "@/components/ui/use-origin";

export function Welcome(): ReactNode {
  const isAdmin = useAccount().role === "admin";
  return (
    <Page width="narrow">
      <PageHeader
        title="Welcome to Cairn"
        description="Your agents keep their memories here. You can read them, correct them and undo any change."
      />
      <ol className="flex flex-col gap-4">
        <Step
          number={1}
          title="Look around with sample data"
          description="What two agents saved for an invented ferry company, with a few conflicts, repeats and junk for you to settle. Delete it whenever you like."
        >
          <SampleButton />
        </Step>
        <Step
          number={2}
          title="Connect an agent"
          description="An agent needs a key and this server's address. Its first write to a new name creates that bank."
        >
          <FirstConnection />
        </Step>
        {isAdmin && (
          <Step
            number={3}
            title="Bring your team"
            description="Each person has banks of their own, and shares them as they choose."
          >
            <ButtonLink href="/admin/accounts">Invite someone</ButtonLink>
          </Step>
        )}
      </ol>
    </Page>
  );
}

interface StepProps {
  number: number;
  title: string;
  description: string;
  children: ReactNode;
}

function Step({ number, title, description, children }: StepProps): ReactNode {
  return (
    <li>
      <Card className="flex gap-3">
        <span
          aria-hidden
          className="grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent text-xs"
        >
          {number}
        </span>
        <div className="flex min-w-0 flex-1 flex-col items-start gap-3">
          <div>
            <h2 className="font-semibold leading-6">{title}</h2>
            <p className="text-muted">{description}</p>
          </div>
          {children}
        </div>
      </Card>
    </li>
  );
}

function SampleButton(): ReactNode {
  const router = useRouter();
  const load = useChange("loadSampleData", {
    onSuccess: () => router.push("/"),
  });
  return (
    <Button
      variant="primary"
      icon={Sparkles}
      loading={load.isPending || load.isSuccess}
      onClick={() => load.mutate({})}
    >
      Load sample data
    </Button>
  );
}

function FirstConnection(): ReactNode {
  const origin = useOrigin();
  const [isCreating, setIsCreating] = useState(false);
  const [secret, setSecret] = useState<string>();
  const apiKey = secret ?? KEY_PLACEHOLDER;
  const [client] = CLIENTS;

  function curl(path: string, body: unknown): string {
    const headers = `-H ${shellQuote(`Authorization: Bearer ${apiKey}`)} -H 'Content-Type: application/json'`;
    return `curl ${shellQuote(origin + path)} \\\n  ${headers} \\\n  -d ${shellQuote(JSON.stringify(body))}`;
  }
  const commands = [
    curl("/api/v1/banks/notes/memories", { memories: [{ key: "standup", value: "Standup is at 09:30" }] }),
    curl("/api/v1/recall", { banks: ["notes"], query: "When is standup?" }),
  ];

  return (
    <>
      <div className="flex flex-wrap gap-2">
        <Button icon={KeyRound} onClick={() => setIsCreating(true)}>
          Create a key
        </Button>
        <ButtonLink href="/connect" variant="ghost" icon={Plug}>
          Settings for other clients
        </ButtonLink>
      </div>
      {secret && (
        <>
          <Notice tone="success" className="w-full">
            The commands below now hold your key. It is not shown again once you leave this page.
          </Notice>
          <CodeSnippet title="Your key" code={secret} wrap className="w-full" />
        </>
      )}
      {client && (
        <CodeSnippet
          title={`${client.name}, over MCP`}
          code={client.text({ origin, apiKey })}
          wrap
          className="w-full"
        />
      )}
      <CodeSnippet title="Write and recall, over HTTP" code={commands.join("\n\n")} wrap className="w-full" />
      <CreateKeyDialog
        open={isCreating}
        onOpenChange={setIsCreating}
        preset={{ name: "My first agent" }}
        onCreated={setSecret}
      />
    </>
  );
}
