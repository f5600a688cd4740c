"use client";

import { ChevronsUpDown, Keyboard, LogOut, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { signOut } from "@/components/accounts/sign-out";
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import type { Overlay } from "./shell";
import { applyTheme, currentTheme, THEMES } from "./theme";

export function AccountMenu({ onOpen }: { onOpen: (overlay: Overlay) => void }): ReactNode {
  const { name, email } = useAccount();
  const shown = name || email;
  const trigger = (
    <button
      type="button"
      className="flex h-9 w-full items-center gap-2 rounded-md px-1.5 text-left hover:bg-strong"
    >
      <span
        aria-hidden
        className="grid size-5.5 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent text-xs uppercase"
      >
        {[...shown][0]}
      </span>
      <span className="min-w-0 flex-1 truncate">
        <span className="sr-only">Account menu: </span>
        {shown}
      </span>
      <ChevronsUpDown aria-hidden className="size-3.5 shrink-0 text-muted" />
    </button>
  );
  return (
    <Menu trigger={trigger} align="start">
      <MenuLabel>{email}</MenuLabel>
      <MenuItem icon={UserRound} href="/account">
        Your account
      </MenuItem>
      <MenuItem icon={Keyboard} onSelect={() => onOpen("shortcuts")}>
        Keyboard shortcuts
      </MenuItem>
      <MenuSeparator />
      <MenuLabel>Theme</MenuLabel>
      <ThemeChoices />
      <MenuSeparator />
      <MenuItem icon={LogOut} onSelect={signOut}>
        Sign out
      </MenuItem>
    </Menu>
  );
}

/** A component of its own so that it reads the theme only once the menu is open. */
function ThemeChoices(): ReactNode {
  return <MenuChoices value={currentTheme()} onChange={applyTheme} options={THEMES} />;
}
