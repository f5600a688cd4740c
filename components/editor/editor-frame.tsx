"use client";

import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Notice } from "@/components/ui/states";
import { useShortcut } from "@/components/ui/use-shortcut";

interface EditorFrameProps {
  /** May throw an error that says what to fix. */
  onSave: () => void;
  error?: string;
  status?: ReactNode;
  actions: ReactNode;
  children: ReactNode;
}

/** Scrolling fields above a fixed bar that holds the buttons and any reason that a save failed. */
export function EditorFrame({ onSave, error, status, actions, children }: EditorFrameProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const [inputError, setInputError] = useState<string>();

  useShortcut("mod+s", saveFromKeyboard, { whileTyping: true });

  function saveFromKeyboard(): void {
    const focused = document.activeElement;
    // Leaving a field commits a half-typed tag, as a click on Save would.
    if (focused instanceof HTMLInputElement) {
      flushSync(() => focused.blur());
      focused.focus();
    }
    form.current?.requestSubmit();
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    try {
      onSave();
      setInputError(undefined);
    } catch (problem) {
      setInputError((problem as Error).message);
    }
  }

  const shownError = inputError ?? error;
  return (
    <form
      ref={form}
      onSubmit={submit}
      onInput={() => setInputError(undefined)}
      className="flex min-h-0 flex-1 flex-col"
    >
      <div className="relative flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto p-4 *:shrink-0">
        {children}
      </div>
      <div className="shrink-0 space-y-2.5 border-t px-4 py-2.5">
        {shownError && <Notice tone="danger">{shownError}</Notice>}
        <div className="flex min-h-8 items-center gap-2">
          <p className="flex min-w-0 flex-1 items-center gap-1 whitespace-nowrap text-muted text-xs">
            {status}
          </p>
          {actions}
        </div>
      </div>
    </form>
  );
}
