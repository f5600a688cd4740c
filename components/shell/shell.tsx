"use client";

import { Menu as MenuIcon, Search } from "lucide-react";
import Link from "next/link";
import { Dialog } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { AccountContext, type SignedInAccount } from "@/components/accounts/account-context";
import { followSignOut } from "@/components/accounts/sign-out";
import { CreateBankDialog } from "@/components/banks/create-bank-dialog";
import { guardDrafts } from "@/components/data/draft-store";
import { useUpdates } from "@/components/data/updates/use-updates";
import { IconButton } from "@/components/ui/button";
import { overlayClass } from "@/components/ui/dialog";
import { SidePanelDock } from "@/components/ui/side-panel";
import { useShortcut } from "@/components/ui/use-shortcut";
import { CommandPalette } from "./command-palette";
import { ConnectionBanner } from "./connection-banner";
import { Logo } from "./logo";
import { PlaceTabs } from "./place-tabs";
import { ShortcutsDialog } from "./shortcuts-dialog";
import { Sidebar } from "./sidebar";
import { useBankInPath } from "./use-bank-in-path";

export type Overlay = "navigation" | "commands" | "shortcuts" | "new-bank";

interface ShellProps {
  account: SignedInAccount;
  /** The turn up to which the first page is current. */
  turn: number;
  children: ReactNode;
}

export function Shell({ account, turn, children }: ShellProps): ReactNode {
  const [overlay, setOverlay] = useState<Overlay | null>(null);
  const bank = useBankInPath();
  useUpdates(turn, bank?.role === "public" ? bank.id : undefined);
  useEffect(followSignOut, []);
  useEffect(guardDrafts, []);
  useShortcut("mod+k", () => setOverlay("commands"), { whileTyping: true });
  useShortcut("?", () => setOverlay("shortcuts"));

  function stateOf(name: Overlay): { open: boolean; onOpenChange: (open: boolean) => void } {
    return { open: overlay === name, onOpenChange: (open) => setOverlay(open ? name : null) };
  }

  return (
    <AccountContext value={account}>
      <div className="flex h-dvh overflow-hidden max-md:flex-col">
        <a
          href="#main"
          className="fixed -top-12 left-2 z-50 rounded-md bg-raised px-3 py-2 focus:top-2 focus:shadow-pop"
        >
          Skip to content
        </a>
        <div className="w-56 shrink-0 max-md:hidden">
          <Sidebar onOpen={setOverlay} />
        </div>
        <header className="flex h-12 shrink-0 items-center gap-2 border-b px-2 md:hidden">
          <Dialog.Root {...stateOf("navigation")}>
            <Dialog.Trigger asChild>
              <IconButton icon={MenuIcon} size="md" label="Open navigation" />
            </Dialog.Trigger>
            <Dialog.Portal>
              <Dialog.Overlay className={overlayClass} />
              <Dialog.Content
                aria-describedby={undefined}
                onClick={(event) =>
                  event.target instanceof Element && event.target.closest("a") && setOverlay(null)
                }
                className="fixed inset-y-0 left-0 z-40 w-64 border-r bg-canvas shadow-pop outline-none"
              >
                <Dialog.Title className="sr-only">Navigation</Dialog.Title>
                <Sidebar onOpen={setOverlay} />
              </Dialog.Content>
            </Dialog.Portal>
          </Dialog.Root>
          <Link href="/" className="mr-auto flex">
            <Logo />
          </Link>
          <IconButton icon={Search} size="md" label="Open commands" onClick={() => setOverlay("commands")} />
        </header>
        <main
          id="main"
          tabIndex={-1}
          className="flex min-h-0 min-w-0 flex-1 flex-col overflow-hidden bg-surface outline-none md:my-2 md:mr-2 md:rounded-lg md:border md:shadow-xs"
        >
          <ConnectionBanner />
          <SidePanelDock>
            <PlaceTabs />
            {children}
          </SidePanelDock>
        </main>
      </div>
      <CommandPalette {...stateOf("commands")} onOpen={setOverlay} />
      <ShortcutsDialog {...stateOf("shortcuts")} />
      <CreateBankDialog {...stateOf("new-bank")} />
    </AccountContext>
  );
}
