"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange, useOperation, usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { StoredText } from "@/components/memory/stored-text";
import { threadTitleOf } from "@/components/memory/title";
import { ExtractFactsButton } from "@/components/models/extract-facts-button";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { useConfirm } from "@/components/ui/confirm";
import { plural, valueText } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { SidePanel } from "@/components/ui/side-panel";
import { toast } from "@/components/ui/toast";
import type { Message } from "@/lib/contract/schemas/store";
import { isSummary, messageText } from "@/lib/contract/summaries";

const FOLDED_CHARACTERS = 3_000;

export function ThreadReader({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const bank = useBank();
  const confirm = useConfirm();
  const address = { bank: bank.id, thread_id: id };
  const thread = useOperation("getThread", address).data;
  const messages = usePages("listMessages", { ...address, limit: 100 });
  const remove = useChange("deleteThread", {
    onSuccess() {
      toast("Thread deleted");
      onClose();
    },
  });

  async function askToDelete(): Promise<void> {
    const description = `This deletes the thread and its ${plural(thread?.message_count ?? 0, "message")}. It cannot be undone.`;
    if (await confirm({ title: "Delete this thread?", description, confirmLabel: "Delete thread" }))
      remove.mutate(address);
  }

  const actions = bank.canWrite && thread && (
    <>
      <ExtractFactsButton bank={bank.id} threadId={id} />
      <IconButton icon={Trash2} label="Delete thread" onClick={askToDelete} />
    </>
  );
  return (
    <SidePanel label="Thread" title={thread && threadTitleOf(thread)} actions={actions} onClose={onClose}>
      <Loaded query={messages}>
        {(pages) => {
          const rows = pages.flatMap((page) => page.messages);
          if (rows.length === 0) return <p className="text-muted">This thread has no messages.</p>;
          return (
            <ol aria-label="Messages" className="flex flex-col gap-4">
              {rows.map((message) => (
                <MessageItem key={message.id} message={message} />
              ))}
            </ol>
          );
        }}
      </Loaded>
      <LoadMore query={messages} />
    </SidePanel>
  );
}

function summaryLabel({ summary_method, summary_model }: Message["metadata"]): string {
  if (summary_method === "key_sentences") return "Summary: key sentences";
  return typeof summary_model === "string" ? `Summary by ${summary_model}` : "Summary";
}

function MessageItem({ message }: { message: Message }): ReactNode {
  const [isWhole, setIsWhole] = useState(false);
  const { role, content, position, created_at, metadata } = message;
  const words = messageText(content);
  const isJson = words === JSON.stringify(content);
  const text = isJson ? valueText(content) : words;
  const isFolded = !isWhole && text.length > FOLDED_CHARACTERS;
  return (
    <li className="flex flex-col gap-1">
      <p className="flex items-center gap-2 text-muted text-xs">
        <span className="tabular-nums">{position}</span>
        <span className="truncate font-medium text-ink">{role}</span>
        {isSummary(message) && <Badge tone="violet">{summaryLabel(metadata)}</Badge>}
        <RelativeTime time={created_at} className="ml-auto" />
      </p>
      <StoredText
        value={isFolded ? `${text.slice(0, FOLDED_CHARACTERS)}…` : isJson ? content : text}
        className={cn(
          !isJson && "rounded-lg px-3 py-2",
          !isJson && (role === "user" ? "bg-accent-soft" : "border"),
        )}
      />
      {isFolded && (
        <Button size="sm" variant="ghost" className="self-start" onClick={() => setIsWhole(true)}>
          Show all
        </Button>
      )}
    </li>
  );
}
