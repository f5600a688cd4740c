"use client";

import { Archive, ArchiveRestore, Copy, Ellipsis, Link2, Trash2 } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { canWriteTo } from "@/components/banks/bank-context";
import { discardDraft, draftIdOf } from "@/components/data/draft-store";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { useLeaveDraft } from "@/components/editor/draft";
import { MemoryEditor } from "@/components/editor/memory-editor";
import { OrphanedDraft } from "@/components/editor/orphaned-draft";
import { MemoryMarks } from "@/components/memory/badges";
import { isGeneratedKey, titleOf } from "@/components/memory/title";
import { useMemoryChanges } from "@/components/memory/use-memory-changes";
import { memoryHref } from "@/components/navigation/navigation";
import { panelParams } from "@/components/navigation/panel-params";
import { IconButton } from "@/components/ui/button";
import { copyText } from "@/components/ui/copy-button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { SidePanel } from "@/components/ui/side-panel";
import { Loading } from "@/components/ui/states";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { toast } from "@/components/ui/toast";
import type { Memory } from "@/lib/contract/schemas/memory";
import { MemoryDetails } from "./memory-details";
import { MemoryHistory } from "./memory-history";
import { Standing } from "./standing";

const scrollingTab = "relative min-h-0 flex-1 overflow-y-auto p-4";

export function StoredMemoryPanel({
  bank,
  id,
  onClose,
  onCreated,
}: {
  bank: string;
  id: string;
  onClose: () => void;
  onCreated: (memory: Memory) => void;
}): ReactNode {
  const [{ panel }, setParams] = useQueryStates(panelParams);
  const query = useOperation("getMemory", { bank, id });
  const access = useOperation("getBank", { bank }, { staleTime: 10_000 }).data;
  const canWrite = access !== undefined && canWriteTo(access);
  const isMember = access?.role !== "public";
  const draftId = draftIdOf(bank, id);
  const leaveDraft = useLeaveDraft(draftId);
  const memory = query.data;

  function close(): void {
    void setParams(null);
    onClose();
  }

  return (
    <SidePanel
      bare
      label="Memory"
      title={
        memory && (
          <span className={isGeneratedKey(memory.key) ? undefined : "font-mono"} title={titleOf(memory)}>
            {titleOf(memory)}
          </span>
        )
      }
      actions={memory && <PanelActions {...{ bank, memory, canWrite }} onDeleted={close} />}
      onClose={() => leaveDraft(close)}
    >
      {query.error?.code === "not_found" && <OrphanedDraft draftId={draftId} />}
      <Loaded
        query={access || query.error ? query : { ...query, data: undefined }}
        loading={<Loading rows={6} className="p-4" />}
      >
        {(memory) => (
          <Tabs
            key={draftId}
            value={panel}
            onValueChange={(tab) => setParams({ panel: panelParams.panel.parse(tab) })}
            className="flex min-h-0 flex-1 flex-col"
          >
            <div className="flex shrink-0 items-center gap-2 border-b pr-4 pl-2">
              <TabList label="Views of this memory" className="mr-auto -mb-px border-0">
                <Tab value="edit">{canWrite ? "Edit" : "Contents"}</Tab>
                <Tab value="history">History</Tab>
                <Tab value="details">Context</Tab>
              </TabList>
              <MemoryMarks memory={memory} />
            </div>
            <TabPanel value="edit" tabIndex={-1} className="flex min-h-0 flex-1 flex-col">
              <MemoryEditor bank={bank} memory={memory} readOnly={!canWrite} onReplaced={onCreated}>
                <Standing memory={memory} canSettle={canWrite} />
              </MemoryEditor>
            </TabPanel>
            <TabPanel value="history" className={scrollingTab}>
              <MemoryHistory bank={bank} memory={memory} canRestore={canWrite} isMember={isMember} />
            </TabPanel>
            <TabPanel value="details" className={scrollingTab}>
              <MemoryDetails memory={memory} isMember={isMember} />
            </TabPanel>
          </Tabs>
        )}
      </Loaded>
    </SidePanel>
  );
}

interface PanelActionsProps {
  bank: string;
  memory: Memory;
  canWrite: boolean;
  onDeleted: () => void;
}

function PanelActions({ bank, memory, canWrite, onDeleted }: PanelActionsProps): ReactNode {
  const changes = useMemoryChanges(bank);

  async function copy(text: string): Promise<void> {
    if (await copyText(text)) toast("Copied");
  }

  async function destroy(): Promise<void> {
    if (!(await changes.destroy([memory]))) return;
    discardDraft(draftIdOf(bank, memory.id));
    onDeleted();
  }

  return (
    <>
      {canWrite && (
        <IconButton
          icon={memory.is_archived ? ArchiveRestore : Archive}
          label={memory.is_archived ? "Unarchive" : "Archive"}
          onClick={() => changes.archive([memory], !memory.is_archived)}
        />
      )}
      <Menu trigger={<IconButton icon={Ellipsis} label="More actions" />}>
        <MenuItem icon={Copy} onSelect={() => copy(memory.key)}>
          Copy key
        </MenuItem>
        <MenuItem icon={Copy} onSelect={() => copy(JSON.stringify(memory, null, 2))}>
          Copy as JSON
        </MenuItem>
        <MenuItem
          icon={Link2}
          onSelect={() => copy(window.location.origin + memoryHref(memory.bank_id, memory.id))}
        >
          Copy link
        </MenuItem>
        {canWrite && (
          <>
            <MenuSeparator />
            <MenuItem icon={Trash2} danger onSelect={destroy}>
              Delete for good
            </MenuItem>
          </>
        )}
      </Menu>
    </>
  );
}
