"use client";

import { Command } from "cmdk";
import { Check, type LucideIcon, Search } from "lucide-react";
import type { ReactNode } from "react";

interface CommandListProps {
  label: string;
  search: string;
  onSearch: (search: string) => void;
  /** Shown when `children` holds no item. */
  empty: string;
  children: ReactNode;
}

/** A search box over a list that the arrow keys walk. The caller does the filtering, often on the server. */
export function CommandList({ label, search, onSearch, empty, children }: CommandListProps): ReactNode {
  return (
    <Command label={label} shouldFilter={false} vimBindings={false} loop className="flex min-h-0 flex-col">
      <div className="flex shrink-0 items-center gap-2 border-b px-3">
        <Search aria-hidden className="size-3.5 shrink-0 text-muted" />
        <Command.Input
          value={search}
          onValueChange={onSearch}
          placeholder={label}
          className="h-10 min-w-0 flex-1 outline-none"
        />
      </div>
      <Command.Empty className="px-3 pt-6 pb-4 text-center text-muted">{empty}</Command.Empty>
      <Command.List className="max-h-88 scroll-py-1 overflow-y-auto p-1">{children}</Command.List>
    </Command>
  );
}

export function CommandGroup({ heading, children }: { heading: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <Command.Group
      value={heading}
      heading={<span className="block px-2 pt-2 pb-1 text-muted text-xs">{heading}</span>}
    >
      {children}
    </Command.Group>
  );
}

interface CommandItemProps {
  /** Unique in its list. */
  id: string;
  icon?: LucideIcon;
  checked?: boolean;
  detail?: ReactNode;
  /** Stays whole at the end of the row, while the label gives way. */
  aside?: ReactNode;
  onSelect: () => void;
  children: ReactNode;
}

export function CommandItem({
  id,
  icon: Icon,
  checked,
  detail,
  aside,
  onSelect,
  children,
}: CommandItemProps): ReactNode {
  return (
    <Command.Item
      value={id}
      onSelect={onSelect}
      aria-checked={checked}
      className="flex h-8 cursor-default items-center gap-2 rounded-md px-2 aria-selected:bg-strong"
    >
      {Icon && <Icon aria-hidden className="size-3.5 shrink-0 text-muted" />}
      <span className={detail ? "max-w-[75%] shrink-0 truncate" : "truncate"}>{children}</span>
      <span className="min-w-0 flex-1 truncate text-muted text-xs">{detail}</span>
      {aside && <span className="max-w-28 shrink-0 truncate text-muted text-xs">{aside}</span>}
      {checked && <Check aria-hidden className="size-3.5 shrink-0 text-accent" />}
    </Command.Item>
  );
}
