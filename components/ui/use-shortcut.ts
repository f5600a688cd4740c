import { useEffect, useEffectEvent } from "react";

const TEXT_ENTRY = "input:not([type=checkbox],[type=radio]), textarea, select, [contenteditable=true]";
const OWNS_ITS_KEYS = "[role=dialog], [role=alertdialog], [role=menu]";

function matches(event: KeyboardEvent, shortcut: string): boolean {
  const wantsModifier = shortcut.startsWith("mod+");
  if (event.altKey || (event.metaKey || event.ctrlKey) !== wantsModifier) return false;
  if (wantsModifier && event.shiftKey) return false;
  // Autofill fires key events that have no key.
  return event.key?.toLowerCase() === shortcut.replace("mod+", "");
}

/**
 * Runs `handler` on a key such as "j", "escape" or "mod+k" (Cmd or Ctrl).
 * Silent inside dialogs and menus, and while someone types unless `whileTyping` is set. With `once`, a held key counts once.
 */
export function useShortcut(
  shortcut: string,
  handler: () => void,
  { enabled = true, whileTyping = false, once = false } = {},
): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.isComposing || !matches(event, shortcut)) return;
    const target = event.target instanceof Element ? event.target : document.body;
    if (target.closest(OWNS_ITS_KEYS) || (!whileTyping && target.closest(TEXT_ENTRY))) return;
    event.preventDefault();
    if (!once || !event.repeat) handler();
  });

  useEffect(() => {
    if (!enabled) return;
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, [enabled]);
}
