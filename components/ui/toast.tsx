"use client";

import type { CSSProperties, ReactNode } from "react";
import { Toaster as Sonner, toast } from "sonner";
import { useShortcut } from "./use-shortcut";

export { toast };

const UNDO_SHOWN_MS = 10_000;

/** The undos of the toasts still on screen, the newest last, for Cmd/Ctrl-Z. */
let undos: (() => void)[] = [];

export function toastError(error: unknown): void {
  toast.error(error instanceof Error ? error.message : String(error));
}

/** Says what was done and offers to take it back. `undo` says how that went, unless it fails. */
export function toastUndo(message: string, undo: () => Promise<unknown>): void {
  function forget(): void {
    undos = undos.filter((other) => other !== run);
  }
  function run(): void {
    if (!undos.includes(run)) return;
    forget();
    toast.dismiss(id);
    undo().catch(toastError);
  }
  const id = toast(message, {
    duration: UNDO_SHOWN_MS,
    action: { label: "Undo", onClick: run },
    onDismiss: forget,
    onAutoClose: forget,
  });
  undos.push(run);
}

const THEME = {
  "--normal-bg": "var(--color-raised)",
  "--normal-text": "var(--color-ink)",
  "--normal-border": "var(--color-line-strong)",
  fontFamily: "inherit",
} as CSSProperties;

export function Toaster(): ReactNode {
  useShortcut("mod+z", () => undos.at(-1)?.());
  return (
    <Sonner
      position="bottom-left"
      offset={{ bottom: 64, left: 16 }}
      mobileOffset={{ bottom: 64 }}
      style={THEME}
      toastOptions={{
        classNames: {
          toast: "py-3!",
          title: "wrap-anywhere line-clamp-4",
          description: "text-muted!",
          error: "text-danger!",
        },
      }}
    />
  );
}
