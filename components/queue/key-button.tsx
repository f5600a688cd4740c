"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useShortcut } from "@/components/ui/use-shortcut";

interface KeyButtonProps {
  shortcut: string;
  variant?: "primary" | "secondary" | "ghost";
  /** Off while something else has the keyboard, such as the side panel. */
  listens: boolean;
  onPress: () => void;
  children: ReactNode;
}

/** A button with a key that does the same. Holding the key counts once. */
export function KeyButton({ shortcut, variant, listens, onPress, children }: KeyButtonProps): ReactNode {
  useShortcut(shortcut, onPress, { enabled: listens, once: true });
  return (
    <Button
      size="sm"
      variant={variant}
      aria-keyshortcuts={shortcut}
      onClick={onPress}
      className="max-sm:h-9 max-sm:px-3"
    >
      {children}
      <kbd
        aria-hidden
        className="grid size-4 place-items-center rounded-xs border border-current/35 font-sans text-[0.625rem] uppercase max-sm:hidden"
      >
        {shortcut}
      </kbd>
    </Button>
  );
}
