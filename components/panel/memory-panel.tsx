"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import type { NewMemoryDefaults } from "@/components/editor/form";
import { NEW_MEMORY } from "@/components/navigation/panel-params";
import type { Memory } from "@/lib/contract/schemas/memory";

// A page pays for the editor only once a memory is opened.
const StoredMemoryPanel = dynamic(async () => (await import("./stored-memory-panel")).StoredMemoryPanel, {
  ssr: false,
  loading: () => null,
});
const NewMemoryPanel = dynamic(async () => (await import("./new-memory-panel")).NewMemoryPanel, {
  ssr: false,
  loading: () => null,
});

interface MemoryPanelProps {
  bank: string;
  /** A memory's id, or "new". */
  id: string;
  onClose: () => void;
  defaults?: NewMemoryDefaults;
  /** Is given a new memory, or the note that a correction has put in place of the open one. Default: `onClose`. */
  onCreated?: (memory: Memory) => void;
}

/** A memory's editor, history and context, beside any page. */
export function MemoryPanel({
  bank,
  id,
  onClose,
  defaults = {},
  onCreated = onClose,
}: MemoryPanelProps): ReactNode {
  if (id === NEW_MEMORY) return <NewMemoryPanel key={bank} {...{ bank, defaults, onClose, onCreated }} />;
  return <StoredMemoryPanel {...{ bank, id, onClose, onCreated }} />;
}
