import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { MemoryLine } from "@/components/memory/text-line";
import { quotedTitleOf } from "@/components/memory/title";
import { useMemoryChanges } from "@/components/memory/use-memory-changes";
import { Button } from "@/components/ui/button";
import { formatCount, plural } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import type { StaleReason } from "@/lib/contract/schemas/health";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import { AllClear, FindingList, FindingRow } from "./finding-list";

const MOST_AT_ONCE = 1_000;
const WORDING = {
  working: {
    title: "Stale working memories",
    rule: "Working memories that nobody has changed or recalled for",
  },
  never_recalled: {
    title: "Never recalled",
    rule: "Memories that were never recalled, and have not changed for",
  },
};

interface StaleMemoriesProps {
  reason: StaleReason;
  onOpen: (memory: MemoryPreview) => void;
}

export function StaleMemories({ reason, onOpen }: StaleMemoriesProps): ReactNode {
  const { id: bank, canWrite } = useBank();
  const query = usePages("listStaleMemories", { bank, reason });
  const { archive, adjust } = useMemoryChanges(bank);

  function actionsFor(memory: MemoryPreview): ReactNode {
    return (
      <>
        {reason === "working" && (
          <Button
            size="sm"
            variant="ghost"
            onClick={() =>
              adjust([memory], { tier: "contextual" }, `Moved ${quotedTitleOf(memory)} to contextual`)
            }
          >
            Move to contextual
          </Button>
        )}
        <Button size="sm" onClick={() => archive([memory], true)}>
          Archive
        </Button>
      </>
    );
  }

  return (
    <Loaded query={query}>
      {(pages) => {
        const memories = pages.flatMap((page) => page.memories);
        const rule = `${WORDING[reason].rule} ${plural(pages[0]?.days ?? 0, "day")}`;
        if (memories.length === 0)
          return <AllClear title="Nothing to clear out" description={`${rule} are listed here.`} />;
        const batch = memories.slice(0, MOST_AT_ONCE);
        return (
          <>
            <div className="flex flex-wrap items-center justify-between gap-2">
              <p className="text-muted">{rule}.</p>
              {canWrite && batch.length > 1 && (
                <Button size="sm" onClick={() => archive(batch, true)}>
                  Archive these {formatCount(batch.length)}
                </Button>
              )}
            </div>
            <FindingList label={WORDING[reason].title}>
              {memories.map((memory) => (
                <FindingRow key={memory.id} actions={canWrite && actionsFor(memory)}>
                  <button
                    type="button"
                    className="block min-h-6 w-full truncate text-left hover:underline"
                    onClick={() => onOpen(memory)}
                  >
                    <MemoryLine memory={memory} />
                  </button>
                  <p className="text-muted text-xs">
                    {memory.author.name} · changed <RelativeTime time={memory.updated_at} />
                  </p>
                </FindingRow>
              ))}
            </FindingList>
            <LoadMore query={query} />
          </>
        );
      }}
    </Loaded>
  );
}
