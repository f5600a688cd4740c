import { useQueryClient } from "@tanstack/react-query";
import { call, request } from "@/components/data/call";
import { useRefresh } from "@/components/data/hooks";
import { useUndo } from "@/components/data/undo";
import { useConfirm } from "@/components/ui/confirm";
import { plural } from "@/components/ui/format";
import { toast, toastError } from "@/components/ui/toast";
import type { InputOf } from "@/lib/contract";
import type { Memory, MemoryPreview } from "@/lib/contract/schemas/memory";
import { LISTS, showChanges, showRemoval } from "./preview-cache";
import { quotedTitleOf, type Titled } from "./title";

export type Listed = Omit<MemoryPreview, "excerpt"> & Titled;
type Settings = Partial<Pick<Memory, "tier" | "priority" | "is_archived">>;
type Adjustment = Settings | ((memory: Listed) => Settings);
type Update = InputOf<"updateMemories">["memories"][number];

export interface MemoryChanges {
  /** Sets tier, priority or archive state, showing it before the server answers. */
  adjust: (memories: Listed[], settings: Adjustment, message: string) => Promise<void>;
  archive: (memories: Listed[], archived: boolean) => Promise<void>;
  retag: (memories: Listed[], tag: string, action: "add" | "remove") => Promise<void>;
  /** Asks first. Resolves to whether they were deleted. */
  destroy: (memories: Listed[]) => Promise<boolean>;
  /** Shows a write made elsewhere, and offers to undo it. */
  announce: (message: string, written: Memory, requestId: string) => void;
}

export function nameOf(memories: Listed[]): string {
  return memories.length === 1 && memories[0]
    ? quotedTitleOf(memories[0])
    : plural(memories.length, "memory", "memories");
}

let lastUpdate = 0;

/** The changes that the list, the board and the panel share. Each one but deletion can be undone. */
export function useMemoryChanges(bank: string): MemoryChanges {
  const client = useQueryClient();
  const refresh = useRefresh();
  const offerUndo = useUndo();
  const confirm = useConfirm();

  function show(memories: Memory[]): void {
    showChanges(client, memories);
    for (const memory of memories) {
      const queryKey = ["getMemory", { bank, id: memory.id }];
      client.setQueriesData({ queryKey }, memory);
    }
    refresh();
  }

  async function update(updates: Update[], message: string): Promise<void> {
    const turn = ++lastUpdate;
    const { output, requestId } = await request("updateMemories", { bank, memories: updates });
    // A later change is already on screen, and this reply would take it back until its own arrives.
    if (turn === lastUpdate) show(output.memories);
    offerUndo(message, { bank, requestId });
  }

  async function adjust(memories: Listed[], settings: Adjustment, message: string): Promise<void> {
    const updates = memories.map((memory) => ({
      id: memory.id,
      ...(typeof settings === "function" ? settings(memory) : settings),
    }));
    await client.cancelQueries(LISTS);
    showChanges(
      client,
      memories.map(({ bank_id, id }, index) => ({ bank_id, id, ...updates[index] })),
    );
    try {
      await update(updates, message);
    } catch (error) {
      showChanges(
        client,
        memories.map(({ bank_id, id, tier, priority, is_archived }) => ({
          bank_id,
          id,
          tier,
          priority,
          is_archived,
        })),
      );
      refresh();
      toastError(error);
    }
  }

  async function retag(memories: Listed[], tag: string, action: "add" | "remove"): Promise<void> {
    const adding = action === "add";
    const affected = memories.filter(({ tags }) => tags.includes(tag) !== adding);
    if (affected.length === 0)
      return void toast(adding ? "They all have that tag already." : "None of them has that tag.");
    try {
      await update(
        affected.map(({ id }) => (adding ? { id, add_tags: [tag] } : { id, remove_tags: [tag] })),
        `${adding ? `Added ${tag} to` : `Removed ${tag} from`} ${nameOf(affected)}`,
      );
    } catch (error) {
      refresh();
      toastError(error);
    }
  }

  async function destroy(memories: Listed[]): Promise<boolean> {
    const agreed = await confirm({
      title: `Delete ${nameOf(memories)} for good?`,
      description:
        "The history goes too, and this cannot be undone. Archiving hides a memory from recall and keeps it.",
      confirmLabel: "Delete for good",
    });
    if (!agreed) return false;
    const ids = memories.map(({ id }) => id);
    try {
      await call("deleteMemories", { bank, ids });
      showRemoval(client, memories);
      toast(`Deleted ${nameOf(memories)}`);
      return true;
    } catch (error) {
      toastError(error);
      return false;
    } finally {
      refresh();
    }
  }

  return {
    adjust,
    retag,
    destroy,
    archive: (memories, archived) =>
      adjust(
        memories,
        { is_archived: archived },
        `${archived ? "Archived" : "Unarchived"} ${nameOf(memories)}`,
      ),
    announce(message, written, requestId) {
      show([written]);
      offerUndo(message, { bank, requestId });
    },
  };
}
