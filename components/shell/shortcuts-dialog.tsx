"use client";

import type { ReactNode } from "react";
import { Kbd } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";

const SHORTCUTS = {
  Anywhere: [
    ["Search and commands", "Ctrl/⌘", "K"],
    ["Undo the last change", "Ctrl/⌘", "Z"],
    ["Close the panel", "Esc"],
  ],
  "Memory list": [
    ["Search", "/"],
    ["Next or previous row", "J", "K"],
    ["Open", "Enter"],
    ["Select", "X"],
    ["Archive or unarchive", "E"],
    ["New memory", "N"],
  ],
  Board: [
    ["Move between cards", "←", "↑", "↓", "→"],
    ["Move the card", "Shift", "←", "↑", "↓", "→"],
  ],
  Queue: [
    ["Next or previous item", "J", "K"],
    ["Select one, or all like it", "X", "L"],
    ["Keep the newer, the older or both", "N", "O", "B"],
    ["Merge or edit", "M", "E"],
    ["Accept or reject a change", "A", "R"],
    ["Archive junk, or dismiss", "A", "D"],
  ],
  Editor: [["Save", "Ctrl/⌘", "S"]],
};

export function ShortcutsDialog(state: { open: boolean; onOpenChange: (open: boolean) => void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" {...state}>
      {Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
        <section key={place}>
          <h3 className="mb-1 font-medium text-muted text-xs">{place}</h3>
          <dl>
            {shortcuts.map(([action, ...keys]) => (
              <div key={action} className="flex h-7 items-center justify-between">
                <dt>{action}</dt>
                <dd className="flex gap-1">
                  {keys.map((key) => (
                    <Kbd key={key}>{key}</Kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  );
}
