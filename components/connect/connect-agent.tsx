"use client";

import { KeyRound } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { BankPicker } from "@/components/banks/bank-picker";
import { useChange } from "@/components/data/hooks";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { useOrigin } from "@/components/ui/use-origin";
import { KEY_DEFAULTS } from "@/lib/contract/key-defaults";
import { KEY_ROLES } from "@/lib/contract/permissions";
import { CLIENTS, KEY_PLACEHOLDER } from "./client-settings";
import { ClientTabs } from "./client-tabs";
import { ConnectRepository } from "./connect-repository";
import { FirstCall } from "./first-call";
import { useFreeKeyName } from "./use-free-key-name";

const ROLES = [
  { value: "coworker", label: "Read and write" },
  { value: "proposer", label: "Propose changes" },
  { value: "viewer", label: "Read only" },
] as const;
const TOOLS = [
  { value: "core", label: "Recall and remember" },
  { value: "full", label: "All tools, with plans" },
] as const;
const PARAMS = {
  bank: parseAsString,
  client: parseAsString.withDefault("claude-code"),
  tools: parseAsStringLiteral(["core", "full"]).withDefault("core"),
};

export function ConnectAgent(): ReactNode {
  const origin = useOrigin();
  const [{ bank, client, tools }, setParams] = useQueryStates(PARAMS);
  const [role, setRole] = useState<(typeof ROLES)[number]["value"]>("coworker");
  const create = useChange("createKey");
  const key = create.data;
  const name = useFreeKeyName(CLIENTS.find(({ id }) => id === client)?.name ?? "MCP client");

  function chooseBank(id: string | null): void {
    // A key made for the other bank would not work with this one.
    create.reset();
    setParams({ bank: id });
  }

  return (
    <>
      <ConnectRepository bank={bank} />

      <Section
        className="border-t pt-6"
        title="Any other MCP client"
        description="It gets tools, and its model decides when to use them. With no bank chosen, it can use all of yours."
      >
        <div className="flex flex-wrap items-end gap-2">
          <div className="w-64 max-w-full">
            <BankPicker label="Bank" value={bank} onChange={chooseBank} placeholder="All banks" />
          </div>
          {bank && (
            <Button variant="ghost" onClick={() => chooseBank(null)}>
              Use all banks
            </Button>
          )}
        </div>
        <div className="flex flex-wrap gap-2">
          <Segmented
            label="Access"
            value={role}
            options={ROLES}
            onChange={setRole}
            disabled={key !== undefined}
          />
          <Segmented
            label="Tools"
            value={tools}
            options={TOOLS}
            onChange={(set) => setParams({ tools: set })}
          />
        </div>
      </Section>

      <Section
        title="Paste its settings"
        description={
          key
            ? "The new key is filled in below. It is shown only this once. Its deletes only archive, so you can undo them."
            : `Create a key to fill it in, or put one of yours in place of ${KEY_PLACEHOLDER}.`
        }
        actions={
          !key && (
            <Button
              icon={KeyRound}
              loading={create.isPending}
              onClick={() =>
                create.mutate({
                  ...KEY_DEFAULTS,
                  name,
                  permissions: [...KEY_ROLES[role]],
                  banks: bank ? [bank] : null,
                })
              }
            >
              Create a key
            </Button>
          )
        }
      >
        <ClientTabs
          value={client}
          onValueChange={(id) => setParams({ client: id })}
          connection={{
            origin,
            apiKey: key?.key ?? KEY_PLACEHOLDER,
            bank: bank ?? undefined,
            allTools: tools === "full",
          }}
        />
      </Section>

      <Section title="Make a first call">
        <FirstCall key={key?.id} keyId={key?.id} />
      </Section>
    </>
  );
}
