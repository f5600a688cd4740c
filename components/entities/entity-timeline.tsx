"use client";

import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { TextLine } from "@/components/memory/text-line";
import { isGeneratedKey, oneLine } from "@/components/memory/title";
import { MemoryPanel } from "@/components/panel/memory-panel";
import { formatDateTime, valueText } from "@/components/ui/format";
import type { Memory } from "@/lib/contract/schemas/memory";

const LEAD_CHARS = 80;
const EXCERPT_CHARS = 400;

function excerptAround(memory: Memory, name: string): string {
  const text = [memory.summary, valueText(memory.value)].filter(Boolean).join(" · ");
  const position = text.toLowerCase().indexOf(name.toLowerCase());
  const start = position > 2 * LEAD_CHARS ? position - LEAD_CHARS : 0;
  return (start > 0 ? "…" : "") + text.slice(start, start + EXCERPT_CHARS);
}

export function EntityTimeline({ bankId, name }: { bankId: string; name: string }): ReactNode {
  const pages = usePages("listEntityMemories", { bank: bankId, name, limit: 30 });
  const [openId, setOpenId] = useQueryState("memory", { history: "push" });
  return (
    <>
      <Loaded query={pages}>
        {(loaded) => (
          <ol
            aria-label={`Memories that mention ${name}`}
            className="divide-y overflow-hidden rounded-lg border"
          >
            {loaded
              .flatMap((page) => page.memories)
              .map((memory) => (
                <li key={memory.id}>
                  <button
                    type="button"
                    aria-current={memory.id === openId}
                    onClick={() => setOpenId(memory.id)}
                    className="block w-full space-y-0.5 px-3 py-2 text-left -outline-offset-2 hover:bg-subtle aria-[current=true]:bg-strong"
                  >
                    <span className="flex justify-between gap-3 text-muted text-xs">
                      <time dateTime={memory.memory_at} className="shrink-0">
                        {formatDateTime(memory.memory_at)}
                      </time>
                      {!isGeneratedKey(memory.key) && (
                        <span className="truncate font-mono">{memory.key}</span>
                      )}
                    </span>
                    <span className="wrap-anywhere line-clamp-3">
                      <TextLine text={oneLine(excerptAround(memory, name))} terms={[name]} />
                    </span>
                  </button>
                </li>
              ))}
          </ol>
        )}
      </Loaded>
      <LoadMore query={pages} />
      {openId && <MemoryPanel bank={bankId} id={openId} onClose={() => setOpenId(null)} />}
    </>
  );
}
