"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { AuthorName } from "@/components/memory/author";
import { isGeneratedKey } from "@/components/memory/title";
import { Badge, type Tone } from "@/components/ui/badge";
import { plural } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { Segmented } from "@/components/ui/segmented";
import type { TraceStep } from "@/lib/contract/schemas/user";

const OUTCOMES: Record<TraceStep["outcome"], [label: string, tone: Tone]> = {
  recorded: ["Recorded", "success"],
  replaced: ["Replaced", "info"],
  updated: ["Updated", "info"],
  unchanged: ["Known", "neutral"],
  forgotten: ["Forgotten", "neutral"],
  held: ["Held", "warning"],
  refused: ["Refused", "danger"],
  loaded: ["Recall", "violet"],
};

const REFUSALS: Record<string, string> = {
  forbidden: "The key does not allow it.",
  not_found: "No such fact or session.",
  invalid_input: "The arguments were not valid.",
  too_large: "The content was too large.",
};

const PLACES = [
  { value: "session", label: "This session" },
  { value: "user", label: "No session" },
] as const;

export function SessionTrace({ user, session }: { user: string; session: string | undefined }): ReactNode {
  const [place, setPlace] = useState<"session" | "user">("session");
  const steps = usePages("listTraceSteps", {
    user,
    session: place === "session" ? session : undefined,
    limit: 30,
  });
  return (
    <Section
      title="Trace"
      description="Tool calls and recalls, newest first."
      actions={
        session && (
          <Segmented label="Calls made in" size="sm" options={PLACES} value={place} onChange={setPlace} />
        )
      }
    >
      <Loaded query={steps}>
        {(pages) => {
          const rows = pages.flatMap((page) => page.steps);
          if (rows.length === 0) return <p className="text-muted">No calls yet.</p>;
          return (
            <ol aria-label="Trace" className="divide-y rounded-lg border">
              {rows.map((step) => (
                <Step key={step.id} step={step} />
              ))}
            </ol>
          );
        }}
      </Loaded>
      <LoadMore query={steps} />
    </Section>
  );
}

function Step({ step }: { step: TraceStep }): ReactNode {
  const [label, tone] = OUTCOMES[step.outcome];
  const call = [step.op, step.scope, step.key && !isGeneratedKey(step.key) && step.key]
    .filter(Boolean)
    .join(" · ");
  return (
    <li className="flex items-start gap-2 px-3 py-2">
      <span className="w-18 shrink-0">
        <Badge tone={tone}>{label}</Badge>
      </span>
      <div className="min-w-0 flex-1">
        <p className="wrap-anywhere line-clamp-2">{describe(step)}</p>
        <p className="flex flex-wrap gap-x-2 text-muted text-xs">
          {call && <span className="max-w-full truncate font-mono">{call}</span>}
          <AuthorName author={step.actor} />
          <RelativeTime time={step.at} />
        </p>
      </div>
    </li>
  );
}

function describe({ outcome, code, excerpt, trace_id, included, left_out }: TraceStep): ReactNode {
  if (outcome === "refused") return REFUSALS[code ?? ""] ?? code;
  if (outcome === "held")
    return (
      <Link href="/inbox" className="link">
        Sent to the review inbox
      </Link>
    );
  if (outcome !== "loaded") return excerpt ?? <span className="text-muted">The text is no longer kept.</span>;
  const given = `${plural(included ?? 0, "fact")} given${left_out ? `, ${left_out} left out` : ""}`;
  return trace_id ? (
    <Link href={`/traces?trace=${trace_id}`} className="link">
      {given}
    </Link>
  ) : (
    given
  );
}
