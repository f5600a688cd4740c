"use client";

import { KeyRound } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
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
import { FirstCall } from "./first-call";
import { useFreeKeyName } from "./use-free-key-name";

const ROLES = [
  { value: "coworker", label: "Read and write" },
  { value: "proposer", label: "Propose changes" },
  { value: "viewer", label: "Read only" },
] as const;
const PARAMS = { bank: parseAsString, client: parseAsString.withDefault("claude-code") };

export function ConnectAgent(): ReactNode {
  const origin = useOrigin();
  const [{ bank, client }, setParams] = useQueryStates(PARAMS);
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
      <Section
        title="1. Choose what it may use"
        description="With no bank chosen, the agent can use all of yours and names one in each call."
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
        <Segmented
          label="Access"
          value={role}
          options={ROLES}
          onChange={setRole}
          disabled={key !== undefined}
        />
      </Section>

      <Section
        title="2. Paste the settings"
        description={
          key
            ? "The new key is filled in below. It is shown only this once. Its deletes only archive, so you can undo them."
            : `Create a key to fill it in, or put one of yours in place of ${KEY_PLACEHOLDER}.`
        }
        actions={
          !key && (
            <Button
              variant="primary"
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
          connection={{ origin, apiKey: key?.key ?? KEY_PLACEHOLDER, bank: bank ?? undefined }}
        />
      </Section>

      <Section title="3. Make a first call">
        <FirstCall key={key?.id} keyId={key?.id} />
      </Section>
    </>
  );
}
