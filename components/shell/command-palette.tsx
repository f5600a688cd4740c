"use client";

import { FileText, Keyboard, List, type LucideIcon, Pencil, Plus, SunMoon } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { canWriteTo } from "@/components/banks/bank-context";
import { BANK_ICONS } from "@/components/banks/bank-icon";
import { draftIdOf, readDraft } from "@/components/data/draft-store";
import { useOperation } from "@/components/data/hooks";
import { placeOf } from "@/components/memory/preview-cache";
import { readSearch, useSearch } from "@/components/memory/search";
import { SearchToggle } from "@/components/memory/search-toggle";
import { MemoryLine } from "@/components/memory/text-line";
import { lineOf, titleOf } from "@/components/memory/title";
import { useUnsaved } from "@/components/memory/unsaved";
import { bankPages, type Destination, mainPages, memoryHref } from "@/components/navigation/navigation";
import { cn } from "@/components/ui/cn";
import { CommandGroup, CommandItem, CommandList } from "@/components/ui/command";
import { dialogClass, overlayClass } from "@/components/ui/dialog";
import { useDebounced } from "@/components/ui/use-debounced";
import { useReturnFocus } from "@/components/ui/use-return-focus";
import type { Overlay } from "./shell";
import { applyTheme, THEMES } from "./theme";
import { useBankInPath } from "./use-bank-in-path";

const MEMORIES_SHOWN = 8;

interface Command {
  label: string;
  icon: LucideIcon;
  id?: string;
  /** Shown in place of the label. */
  content?: ReactNode;
  aside?: string;
  run: () => void;
}

interface CommandPaletteProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  onOpen: (overlay: Overlay) => void;
}

export function CommandPalette({ open, onOpenChange, onOpen }: CommandPaletteProps): ReactNode {
  const focusHandlers = useReturnFocus();
  return (
    <Dialog.Root open={open} onOpenChange={onOpenChange}>
      <Dialog.Portal>
        <Dialog.Overlay className={overlayClass} />
        <Dialog.Content
          aria-describedby={undefined}
          className={cn(dialogClass, "max-w-xl")}
          {...focusHandlers}
        >
          <Dialog.Title className="sr-only">Commands</Dialog.Title>
          <Commands onOpen={onOpen} onClose={() => onOpenChange(false)} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Commands({
  onOpen,
  onClose,
}: {
  onOpen: (overlay: Overlay) => void;
  onClose: () => void;
}): ReactNode {
  const [typed, setTyped] = useState("");
  const [exact, setExact] = useState(false);
  const router = useRouter();
  const bank = useBankInPath();
  const settled = useDebounced(typed, 120);
  const search = readSearch(settled, exact);
  const found = useSearch(
    search.query ? { ...search, banks: bank ? [bank.id] : [], all_banks: true, limit: MEMORIES_SHOWN } : null,
  );
  const memories = found.data?.memories ?? [];
  const listQuery = new URLSearchParams({ q: typed, all_banks: "true", ...(exact && { exact: "true" }) });
  const listBank = bank?.id ?? memories[0]?.bank_id;

  const groups = Object.entries({
    ...useCommands(typed.trim(), onOpen),
    // What the server finds comes last, so that its arrival moves nothing.
    Memories: [
      ...memories.map(
        (memory): Command => ({
          id: placeOf(memory),
          label: titleOf(memory),
          content: <MemoryLine memory={memory} terms={memory.matched} />,
          aside: [memory.is_outdated && "Outdated?", memory.bank_id !== bank?.id && memory.bank_name]
            .filter(Boolean)
            .join(" · "),
          icon: FileText,
          run: () => router.push(memoryHref(memory.bank_id, memory.id)),
        }),
      ),
      ...(found.data?.has_more
        ? [
            {
              label: "Show all matches",
              icon: List,
              run: () => router.push(`/banks/${listBank}?${listQuery}`),
            },
          ]
        : []),
    ],
  } satisfies Record<string, Command[]>);
  const isSearching = settled !== typed || found.isLoading;

  return (
    <>
      <CommandList
        label="Search or jump to"
        search={typed}
        onSearch={setTyped}
        empty={found.error?.message ?? (isSearching ? "Searching…" : "Nothing matches.")}
      >
        {groups.map(([heading, commands]: [string, Command[]]) => (
          <CommandGroup key={heading} heading={heading}>
            {commands.map(({ label, id = `${heading} ${label}`, icon, content = label, aside, run }) => (
              <CommandItem
                key={id}
                {...{ id, icon, aside }}
                onSelect={() => {
                  onClose();
                  run();
                }}
              >
                {content}
              </CommandItem>
            ))}
          </CommandGroup>
        ))}
      </CommandList>
      {typed && (
        <div className="flex shrink-0 items-center justify-between gap-3 border-t py-1.5 pr-1.5 pl-3">
          <p className="truncate text-muted text-xs">
            {found.data?.notes.join(" ") || "Memories of all your banks"}
          </p>
          <SearchToggle isOn={exact} onChange={setExact}>
            Exact text
          </SearchToggle>
        </div>
      )}
    </>
  );
}

function useCommands(typed: string, onOpen: (overlay: Overlay) => void): Record<string, Command[]> {
  const router = useRouter();
  const { role } = useAccount();
  const search = useDebounced(typed, 120);
  const bank = useBankInPath();
  const banks =
    useOperation("listBanks", { search: search.slice(0, 255) || undefined, limit: 6 }, { keepPrevious: true })
      .data?.banks ?? [];
  const unsaved = useUnsaved();

  const visit = ({ href, ...page }: Destination): Command => ({ ...page, run: () => router.push(href) });
  const matching = (commands: Command[]): Command[] =>
    commands.filter(({ label }) => label.toLowerCase().includes(typed.toLowerCase()));
  const pages = mainPages(role === "admin");

  return {
    "Unsaved edits": (typed ? [] : unsaved).map((draft) => {
      const text = readDraft(draftIdOf(draft.bank, draft.id))?.edits.value?.text;
      const href = memoryHref(draft.bank, draft.id ?? "new");
      return { id: href, ...visit({ href, label: lineOf({ text }) || "A memory's settings", icon: Pencil }) };
    }),
    "This bank": matching(bank ? bankPages(bank).map(visit) : []),
    "Go to": matching(pages.map(visit)),
    Actions: matching([
      ...(bank && canWriteTo(bank)
        ? [visit({ href: memoryHref(bank.id, "new"), label: "New memory", icon: Plus })]
        : []),
      { label: "New bank", icon: Plus, run: () => onOpen("new-bank") },
      ...THEMES.map(({ value, label }) => ({
        label: `${label} theme`,
        icon: SunMoon,
        run: () => applyTheme(value),
      })),
      { label: "Keyboard shortcuts", icon: Keyboard, run: () => onOpen("shortcuts") },
    ]),
    Banks: matching(
      banks.map(({ id, name, kind }) => ({
        id,
        ...visit({ href: `/banks/${id}`, label: name, icon: BANK_ICONS[kind] }),
      })),
    ),
  };
}
