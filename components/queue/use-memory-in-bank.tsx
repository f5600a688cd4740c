"use client";

import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useOpenMemory } from "@/components/navigation/panel-params";
import { MemoryPanel } from "@/components/panel/memory-panel";

interface MemoryInBank {
  isOpen: boolean;
  open: (memory: { bank_id: string; id: string }) => void;
  panel: ReactNode;
}

/** The memory that is open beside a page that spans banks. The address names its bank too. */
export function useMemoryInBank(defaultBank?: string): MemoryInBank {
  const [id, setId] = useOpenMemory();
  const [named, setBank] = useQueryState("in", parseAsString);
  const bank = named ?? defaultBank;

  function show(memory: { bank_id: string; id: string } | null): void {
    void setBank(memory?.bank_id ?? null);
    setId(memory?.id ?? null);
  }
  const panel = id && bank && <MemoryPanel bank={bank} id={id} onClose={() => show(null)} />;
  return { isOpen: id !== null, open: show, panel };
}
