"use client";

import { FileText, Keyboard, type LucideIcon, Plus, SunMoon } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { canWriteTo } from "@/components/banks/bank-context";
import { BANK_ICONS } from "@/components/banks/bank-icon";
import { useOperation } from "@/components/data/hooks";
import { previewText } from "@/components/memory/preview-text";
import { bankPages, type Destination, mainPages, memoryHref } from "@/components/navigation/navigation";
import { cn } from "@/components/ui/cn";
import { CommandGroup, CommandItem, CommandList } from "@/components/ui/command";
import { dialogClass, overlayClass } from "@/components/ui/dialog";
import { Highlight } from "@/components/ui/highlight";
import { useDebounced } from "@/components/ui/use-debounced";
import { useReturnFocus } from "@/components/ui/use-return-focus";
import type { Overlay } from "./shell";
import { applyTheme, THEMES } from "./theme";
import { useBankInPath } from "./use-bank-in-path";

interface Command {
  label: string;
  icon: LucideIcon;
  id?: string;
  detail?: string;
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
  const [search, setSearch] = useState("");
  const groups = Object.entries(useCommands(search.trim(), onOpen));
  return (
    <CommandList
      label="Search or jump to"
      search={search}
      onSearch={setSearch}
      empty="Nothing matches. Open a bank to search its memories."
    >
      {groups.map(([heading, commands]) => (
        <CommandGroup key={heading} heading={heading}>
          {commands.map(({ label, id = `${heading} ${label}`, icon, detail = "", run }) => (
            <CommandItem
              key={id}
              id={id}
              icon={icon}
              detail={<Highlight text={detail} term={search.trim()} />}
              onSelect={() => {
                onClose();
                run();
              }}
            >
              {label}
            </CommandItem>
          ))}
        </CommandGroup>
      ))}
    </CommandList>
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
  const found =
    useOperation("previewMemories", bank && search ? { bank: bank.id, search, limit: 6 } : null).data
      ?.memories ?? [];

  const visit = ({ href, ...page }: Destination): Command => ({ ...page, run: () => router.push(href) });
  const matching = (commands: Command[]): Command[] =>
    commands.filter(({ label }) => label.toLowerCase().includes(typed.toLowerCase()));
  const pages = mainPages(role === "admin");

  return {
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
    // What the server finds comes last, so that its arrival moves nothing.
    Banks: matching(
      banks.map(({ id, name, kind }) => ({
        id,
        ...visit({ href: `/banks/${id}`, label: name, icon: BANK_ICONS[kind] }),
      })),
    ),
    Memories: found.map((memory) => ({
      id: memory.id,
      detail: previewText(memory, search),
      ...visit({ href: memoryHref(memory.bank_id, memory.id), label: memory.key, icon: FileText }),
    })),
  };
}
