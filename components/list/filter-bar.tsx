"use client";

import { ChevronDown, X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { KIND_LABELS, optionsOf, STATUS_LABELS, TIER_LABELS, TYPE_LABELS } from "@/components/memory/labels";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { SelectField, TextField } from "@/components/ui/field";
import { toLocalInput } from "@/components/ui/format";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { Popover } from "@/components/ui/popover";
import { Segmented } from "@/components/ui/segmented";
import { type FilterProps, filterParams, isFiltered, SCOPE_LABELS } from "./filters";
import { TagOptions } from "./tag-options";

const ANY = { value: "", label: "Any" };

interface FilterBarProps extends FilterProps {
  bank: string;
  /** Shown at the far end. */
  children: ReactNode;
}

export function FilterBar({ bank, children, ...props }: FilterBarProps): ReactNode {
  const { filters, setFilters } = props;

  function toggleTag(tag: string): void {
    setFilters({
      tag: filters.tag.includes(tag) ? filters.tag.filter((other) => other !== tag) : [...filters.tag, tag],
    });
  }

  return (
    <div className="flex shrink-0 items-center gap-1.5 overflow-x-auto border-b px-4 pt-1 pb-2.5 [scrollbar-width:none]">
      <Segmented
        label="Show"
        size="sm"
        className="mr-1"
        options={optionsOf(SCOPE_LABELS)}
        value={filters.scope}
        onChange={(scope) => setFilters({ scope })}
      />
      <Menu
        align="start"
        trigger={<FilterButton name="Tier" chosen={[filters.tier && TIER_LABELS[filters.tier]]} />}
      >
        <MenuChoices
          value={filters.tier ?? ""}
          options={[ANY, ...optionsOf(TIER_LABELS)]}
          onChange={(tier) => setFilters({ tier: filterParams.tier.parse(tier) })}
        />
      </Menu>
      <Popover
        label="Filter by tag"
        className="flex flex-col p-0"
        trigger={<FilterButton name="Tag" chosen={filters.tag} />}
      >
        <TagOptions bank={bank} label="Find a tag" chosen={filters.tag} onPick={toggleTag} />
      </Popover>
      <TypeFilter {...props} />
      <TimeFilter {...props} />
      {isFiltered(filters) && (
        <Button size="sm" variant="ghost" icon={X} onClick={() => setFilters(null)}>
          Clear
        </Button>
      )}
      {children}
    </div>
  );
}

function FilterButton({
  name,
  chosen,
  ...props
}: ComponentProps<"button"> & { name: string; chosen: (string | null)[] }): ReactNode {
  const summary = chosen.filter(Boolean).join(", ");
  return (
    <Button
      size="sm"
      className={cn(
        "gap-1 shadow-none",
        summary
          ? "border-transparent bg-accent-soft text-accent hover:bg-accent-soft"
          : "border-line text-muted",
      )}
      {...props}
    >
      <span className="max-w-56 truncate">{summary ? `${name}: ${summary}` : name}</span>
      <ChevronDown aria-hidden />
    </Button>
  );
}

function TypeFilter({ filters: { type, kind, status }, setFilters }: FilterProps): ReactNode {
  const chosen = [type && TYPE_LABELS[type], kind && KIND_LABELS[kind], status && STATUS_LABELS[status]];
  return (
    <Popover
      label="Filter by type"
      className="w-56 space-y-3"
      trigger={<FilterButton name="Type" chosen={chosen} />}
    >
      <SelectField
        label="Type"
        value={type ?? ""}
        options={[ANY, ...optionsOf(TYPE_LABELS)]}
        onChange={({ target }) => setFilters({ type: filterParams.type.parse(target.value) })}
      />
      <SelectField
        label="Kind"
        value={kind ?? ""}
        options={[ANY, ...optionsOf(KIND_LABELS)]}
        onChange={({ target }) => setFilters({ kind: filterParams.kind.parse(target.value) })}
      />
      <SelectField
        label="Status"
        value={status ?? ""}
        options={[ANY, ...optionsOf(STATUS_LABELS)]}
        onChange={({ target }) => setFilters({ status: filterParams.status.parse(target.value) })}
      />
    </Popover>
  );
}

const RECENT_DAYS = { Today: 0, "7 days": 6, "30 days": 29 };

function dayBefore(days: number): string {
  const day = new Date();
  day.setDate(day.getDate() - days);
  return toLocalInput(day.toISOString()).slice(0, 10);
}

function TimeFilter({ filters: { after, before }, setFilters }: FilterProps): ReactNode {
  return (
    <Popover
      label="Filter by time"
      className="w-64 space-y-3"
      trigger={<FilterButton name="Time" chosen={[after && `from ${after}`, before && `until ${before}`]} />}
    >
      <div className="flex gap-1.5 *:flex-1">
        {Object.entries(RECENT_DAYS).map(([label, days]) => (
          <Button key={label} size="sm" onClick={() => setFilters({ after: dayBefore(days), before: null })}>
            {label}
          </Button>
        ))}
      </div>
      <TextField
        label="From"
        type="date"
        max="9999-12-30"
        value={after ?? ""}
        onChange={({ target }) => setFilters({ after: target.value || null })}
      />
      <TextField
        label="Until"
        type="date"
        max="9999-12-30"
        value={before ?? ""}
        onChange={({ target }) => setFilters({ before: target.value || null })}
      />
    </Popover>
  );
}
