"use client";

import { parseAsBoolean, parseAsInteger, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { Checkbox } from "@/components/ui/checkbox";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { formatCount, plural } from "@/components/ui/format";
import { Select } from "@/components/ui/input";
import { Meter } from "@/components/ui/meter";
import { Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";

const BUDGETS = [512, 1_024, 2_048, 4_096, 8_192, 16_384, 65_536];
const params = { budget: parseAsInteger.withDefault(8_192), sensitive: parseAsBoolean.withDefault(false) };

export function ContextPreview({ user, session }: { user: string; session: string | undefined }): ReactNode {
  const [{ budget, sensitive }, setParams] = useQueryStates(params);
  const request = { user, session, max_tokens: budget, include_sensitive: sensitive, preview: true };
  const context = useOperation("loadContext", request, { keepPrevious: true });
  const budgets = [...new Set([...BUDGETS, budget])].map((size) => ({
    value: String(size),
    label: `${formatCount(size)} bytes`,
  }));

  return (
    <Section title="What the model is given" description="The exact block, oldest fact first.">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <Select
          aria-label="Token budget"
          options={budgets}
          value={budget}
          onChange={(event) => setParams({ budget: Number(event.target.value) })}
        />
        <Checkbox
          label="Include sensitive facts"
          checked={sensitive}
          onCheckedChange={(checked) => setParams({ sensitive: checked })}
        />
      </div>
      <Loaded query={context}>
        {({ block, left_out, truncated }) => {
          const used = new TextEncoder().encode(block).length;
          const overBudget = left_out.filter(({ reason }) => reason === "budget").length;
          const withheld = left_out.length - overBudget;
          return (
            <>
              <Meter
                label="Budget used"
                value={used}
                max={budget}
                caption={`${formatCount(used)} of ${formatCount(budget)}`}
              />
              {overBudget > 0 && (
                <Notice tone="warning">
                  {truncated && "More than "}
                  {plural(overBudget, "fact")} did not fit the budget.
                </Notice>
              )}
              {block ? (
                <CodeSnippet code={block} wrap className="max-h-96" />
              ) : (
                <p className="text-muted">Nothing: the model would get no block.</p>
              )}
              {withheld > 0 && (
                <p className="text-muted text-xs">{plural(withheld, "sensitive fact")} left out.</p>
              )}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
