"use client";

import { KeyRound } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useChange } from "@/components/data/hooks";
import { Button } from "@/components/ui/button";
import { CodeSnippet, shellQuote } from "@/components/ui/code-snippet";
import { Details, Section } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { useOrigin } from "@/components/ui/use-origin";
import { CAPTURE_DAYS } from "@/lib/contract/capture";

const AGENTS = [
  { value: "claude-code", label: "Claude Code" },
  { value: "codex", label: "Codex" },
  { value: "gemini", label: "Gemini" },
  { value: "cursor", label: "Cursor" },
] as const;
const AGENT = parseAsStringLiteral(AGENTS.map(({ value }) => value)).withDefault("claude-code");

const WHAT_IT_DOES = [
  {
    label: "At the start",
    value: "The agent gets the repository's primers and the memories that matter most.",
  },
  { label: "On each prompt", value: "It gets the relevant memories that it has not seen yet." },
  {
    label: "After each turn",
    value: `Your prompt and its answer are kept for ${CAPTURE_DAYS} days, in a bank that only you can read.`,
  },
];

/** The one command that gives a coding agent memory of a repository. */
export function ConnectRepository({ bank }: { bank: string | null }): ReactNode {
  const origin = useOrigin();
  const [agent, setAgent] = useQueryState("agent", AGENT);
  const create = useChange("createKey");
  const key = create.data?.key;
  const options = [
    origin && `--url ${shellQuote(origin)}`,
    bank && `--bank ${shellQuote(bank)}`,
    key && `--setup-key ${key}`,
  ];

  function makeKey(): void {
    create.mutate({
      name: "Setup for cairn connect",
      permissions: ["memory:read", "memory:write", "bank:manage", "key:manage"],
      protect_history: true,
    });
  }

  return (
    <Section
      title="A coding agent"
      description="Run this in your repository. It shows its plan before it changes anything."
    >
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Segmented label="Coding agent" value={agent} options={AGENTS} onChange={setAgent} />
        {!key && (
          <Button variant="primary" icon={KeyRound} loading={create.isPending} onClick={makeKey}>
            Add a setup key
          </Button>
        )}
      </div>
      <CodeSnippet code={["cairn connect", agent, ...options].filter(Boolean).join(" ")} wrap />
      <p className="text-pretty text-muted text-xs">
        {key
          ? "This key can manage your banks and keys. The command uses it once and revokes it. If you do not run the command, revoke it on the Keys page."
          : "The command needs a setup key, unless CAIRN_API_KEY holds one that can manage banks and keys."}{" "}
        If you run Cairn from a clone, write <code className="font-mono">node CLONE/scripts/cairn.mjs</code>{" "}
        in place of <code className="font-mono">cairn</code>.
      </p>
      <Details items={WHAT_IT_DOES} />
    </Section>
  );
}
