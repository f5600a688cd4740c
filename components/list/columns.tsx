import type { ReactNode } from "react";
import { AuthorName } from "@/components/memory/author";
import { TagList, TierBadge, topicsOf } from "@/components/memory/badges";
import { isGeneratedKey } from "@/components/memory/title";
import { formatCount } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import type { MemorySort } from "@/lib/contract/schemas/memory";
import { type ColumnName, SORT_LABELS } from "./filters";
import type { Row } from "./use-memory-rows";

export const ROW_CLASS = "flex items-center gap-x-3 px-4";
export const SELECT_CLASS = "flex w-3.5 shrink-0";
export const ROW_HEIGHT = { wide: 36, phone: 56 };
export const HEADING_HEIGHT = 32;

export interface Column {
  name: ColumnName | "bank";
  label: string;
  /** In pixels. */
  width: number;
  isNumber?: boolean;
  show: (row: Row) => ReactNode;
}

function timeColumn(name: "memory_at" | "updated_at" | "last_accessed_at", label: string): Column {
  return { name, label, width: 80, isNumber: true, show: (row) => <RelativeTime time={row[name]} /> };
}

const COLUMNS: Column[] = [
  {
    name: "bank",
    label: "Bank",
    width: 104,
    show: (row) => <span className="truncate">{row.bank_name}</span>,
  },
  { name: "tags", label: "Tags", width: 152, show: ({ tags }) => <TagList tags={topicsOf(tags)} most={2} /> },
  { name: "author", label: "Author", width: 104, show: ({ author }) => <AuthorName author={author} /> },
  { name: "tier", label: "Tier", width: 80, show: ({ tier }) => <TierBadge tier={tier} /> },
  { name: "priority", label: "Priority", width: 60, isNumber: true, show: ({ priority }) => priority },
  {
    name: "access_count",
    label: "Recalled",
    width: 66,
    isNumber: true,
    show: ({ access_count }) => formatCount(access_count),
  },
  timeColumn("last_accessed_at", "Last used"),
  timeColumn("updated_at", "Changed"),
  timeColumn("memory_at", "Happened"),
];

/** Which columns stay longest as the list narrows. */
const MOST_TELLING_FIRST: Column["name"][] = [
  "memory_at",
  "author",
  "access_count",
  "last_accessed_at",
  "updated_at",
  "tier",
  "priority",
  "tags",
];
const ROOM_FOR_TEXT = 460;
const GAP = 12;

export function isSortable(name: string): name is MemorySort {
  return name in SORT_LABELS;
}

/** The chosen columns that fit beside the text. `first` is shown in any case. */
export function fitColumns(chosen: Column["name"][], first: Column["name"], width: number): Column[] {
  const fitting = new Set<Column>();
  let room = width - ROOM_FOR_TEXT;
  for (const name of new Set([first, ...MOST_TELLING_FIRST.filter((other) => chosen.includes(other))])) {
    const column = COLUMNS.find((other) => other.name === name) as Column;
    room -= column.width + GAP;
    if (room >= 0 || name === first) fitting.add(column);
  }
  return COLUMNS.filter((column) => fitting.has(column));
}

const KEY_CHARACTERS = { most: 32, remEach: 0.46 };

/** Where every memory has a chosen key, the texts line up after the longest. Otherwise each follows its own. */
export function keyWidth(rows: readonly { key: string }[]): string {
  if (rows.some(({ key }) => isGeneratedKey(key))) return "auto";
  const longest = rows.reduce((most, { key }) => Math.max(most, key.length), 0);
  return `${Math.min(longest, KEY_CHARACTERS.most) * KEY_CHARACTERS.remEach}rem`;
}
