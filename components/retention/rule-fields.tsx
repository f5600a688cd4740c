import type { ComponentProps, ReactNode } from "react";
import { TierBadge } from "@/components/memory/badges";
import { TextField } from "@/components/ui/field";
import { Section } from "@/components/ui/page";
import { Table, Td, Th } from "@/components/ui/table";

import type { RuleName } from "./rule-problems";

const TIERS = ["working", "contextual", "longterm"] as const;

/** In the table, the row and the column say what a field is for. */
const UNLABELLED = "[&>label]:sr-only";

interface RuleFieldsProps {
  /** As typed. Empty text turns a rule off. */
  draft: Record<RuleName, string>;
  problems: Partial<Record<RuleName, string | null>>;
  onChange: (name: RuleName, typed: string) => void;
  disabled: boolean;
}

export function RuleFields({ draft, problems, onChange, disabled }: RuleFieldsProps): ReactNode {
  function bind(name: RuleName): ComponentProps<"input"> & { error?: string | null } {
    return {
      // A number input reports text that it cannot read as empty, which would turn the rule off.
      type: "text",
      autoComplete: "off",
      error: problems[name],
      inputMode: "decimal",
      placeholder: "Never",
      disabled,
      value: draft[name],
      onChange: (event) => onChange(name, event.target.value),
    };
  }
  return (
    <>
      <Section
        title="Archive memories"
        description="Archived memories can be brought back. Locked and permanent memories, notes, primers and open tasks are left alone."
      >
        <Table label="Archive rules" className="table-fixed [&_td]:align-top">
          <thead>
            <tr>
              <Th className="w-28">Tier</Th>
              <Th>Days unchanged</Th>
              <Th>Days unused</Th>
            </tr>
          </thead>
          <tbody>
            {TIERS.map((tier) => (
              <tr key={tier}>
                <Td className="pt-3">
                  <TierBadge tier={tier} />
                </Td>
                <Td>
                  <TextField
                    label={`Days unchanged, ${tier}`}
                    className={UNLABELLED}
                    {...bind(`${tier}_age_days`)}
                  />
                </Td>
                <Td>
                  <TextField
                    label={`Days unused, ${tier}`}
                    className={UNLABELLED}
                    {...bind(`${tier}_idle_days`)}
                  />
                </Td>
              </tr>
            ))}
          </tbody>
        </Table>
      </Section>
      <Section title="Delete for good" description="After this many days.">
        <div className="grid @md:grid-cols-3 gap-3">
          <TextField label="Idle sessions" {...bind("session_idle_days")} />
          <TextField label="Old versions" {...bind("version_days")} />
          <TextField label="Traces" {...bind("trace_days")} />
        </div>
      </Section>
      <Section title="Shorten threads" description="Both remove a thread's oldest messages for good.">
        <div className="grid @md:grid-cols-2 gap-3">
          <TextField
            label="Summarize past this many messages"
            hint="Keeps a summary and the newest two."
            {...bind("summarize_after_messages")}
          />
          <TextField
            label="Drop messages past this many tokens"
            hint="Four characters count as a token."
            {...bind("thread_max_tokens")}
          />
        </div>
      </Section>
    </>
  );
}
