"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/field";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/states";
import type { OutputOf } from "@/lib/contract";
import { type ActivityFilters, actorParam } from "./filters";
import { KINDS } from "./kinds";
import { TimeField } from "./time-field";

interface FilterBarProps {
  filters: ActivityFilters;
  actors: OutputOf<"summarizeActivity">["actors"];
  /** Null clears them all. */
  onChange: (changes: Partial<ActivityFilters> | null) => void;
}

const KIND_OPTIONS = [
  { value: "", label: "Any change" },
  ...Object.entries(KINDS).map(([value, { label }]) => ({ value, label })),
];

export function FilterBar({ filters, actors, onChange }: FilterBarProps): ReactNode {
  const { actor, kind, run, request, after, before } = filters;
  const options = actors.map((one) => ({
    value: actorParam(one.actor),
    label: `${one.actor.name} (${formatCount(one.count)})`,
  }));
  if (actor && !options.some(({ value }) => value === actor))
    options.push({ value: actor, label: "Chosen actor" });
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-end gap-3">
        <SelectField
          label="Actor"
          className="max-sm:grow max-sm:basis-2/5 sm:w-44"
          options={[{ value: "", label: "Anyone" }, ...options]}
          value={actor ?? ""}
          onChange={(event) => onChange({ actor: event.target.value || null })}
        />
        <SelectField
          label="Kind"
          className="max-sm:grow max-sm:basis-2/5 sm:w-36"
          options={KIND_OPTIONS}
          value={kind ?? ""}
          onChange={(event) => onChange({ kind: event.target.value || null })}
        />
        <TimeField label="After" value={after} onChange={(time) => onChange({ after: time })} />
        <TimeField label="Before" value={before} onChange={(time) => onChange({ before: time })} />
        {Object.values(filters).some(Boolean) && (
          <Button variant="ghost" onClick={() => onChange(null)}>
            Clear filters
          </Button>
        )}
      </div>
      {run && (
        <Notice>
          Showing only the run {run}.{" "}
          <Link href={`/traces?run=${encodeURIComponent(run)}`} className="link underline">
            See what it was given
          </Link>
        </Notice>
      )}
      {request && <Notice>Showing only what one request or import changed.</Notice>}
    </div>
  );
}
