"use client";

import { SearchX } from "lucide-react";
import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { MemoryFinder } from "@/components/memory/memory-finder";
import { quotedTitleOf } from "@/components/memory/title";
import { playgroundParams } from "@/components/navigation/playground-params";
import { MemoryPanel } from "@/components/panel/memory-panel";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { formatCount, plural } from "@/components/ui/format";
import { Meter } from "@/components/ui/meter";
import { Section } from "@/components/ui/page";
import { EmptyState, Notice } from "@/components/ui/states";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import type { InputOf, OutputOf } from "@/lib/contract";
import { isInBlock } from "@/lib/contract/memory-block";
import { byteLength } from "@/lib/contract/utf8";
import { type RankedRow, RankingList } from "./ranking-list";
import { WhyNot } from "./why-not";

interface ResultsProps {
  request: InputOf<"recall">;
  preview: OutputOf<"previewRecall">;
  /** The ids of those that were searched. */
  banks: string[];
}

export function PlaygroundResults({ request, preview, banks }: ResultsProps): ReactNode {
  const [{ cap, view, why, why_bank }, setParams] = useQueryStates(playgroundParams);
  const { block, results, primers, notes, examined, duration_ms } = preview;
  const isFull = [...primers, ...results].some(({ outcome }) => outcome === "cut" || outcome === "truncated");

  return (
    <div className="flex min-w-0 flex-col gap-4">
      <Meter
        label="Block"
        value={byteLength(block)}
        max={cap}
        tone={isFull ? "warning" : "accent"}
        caption={`${formatCount(byteLength(block))} of ${formatCount(cap)} bytes`}
      />
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p role="status" className="text-muted text-xs">
          {plural(results.length, "result")} from {plural(examined, "candidate")}, in{" "}
          {formatCount(Math.round(duration_ms))} ms
        </p>
        <MemoryFinder
          label="Why not this one?"
          banks={banks}
          onPick={(memory) => setParams({ why: memory.id, why_bank: memory.bank_id })}
        />
      </div>
      {why && why_bank && (
        <WhyNot
          key={why}
          request={request}
          memory={{ bank: why_bank, id: why }}
          onClose={() => setParams({ why: null, why_bank: null })}
        />
      )}
      {notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      <Tabs value={view} onValueChange={(chosen) => setParams({ view: chosen as typeof view })}>
        <TabList label="Result">
          <Tab value="ranking">Ranking</Tab>
          <Tab value="block">Exact block</Tab>
        </TabList>
        <TabPanel value="ranking" className="flex flex-col gap-6 pt-4">
          <Ranking preview={preview} showBanks={banks.length !== 1} />
        </TabPanel>
        <TabPanel value="block" className="pt-4">
          {block ? (
            <CodeSnippet title="What the model is given" code={block} wrap />
          ) : (
            <EmptyState
              title="No block"
              description="Nothing was recalled, or the cap leaves no room. The task would run on its bare prompt."
            />
          )}
        </TabPanel>
      </Tabs>
    </div>
  );
}

function Ranking({
  preview,
  showBanks,
}: {
  preview: ResultsProps["preview"];
  showBanks: boolean;
}): ReactNode {
  const [opened, setOpened] = useState<RankedRow | null>(null);
  const ranked = [...preview.results, ...preview.left_out];
  function outdatedOf({ bank_id, outdated_by }: (typeof ranked)[number]): RankedRow["outdated"] {
    if (outdated_by === null) return undefined;
    const later = ranked.find((other) => other.bank_id === bank_id && other.key === outdated_by);
    return { by: later && quotedTitleOf(later) };
  }
  const rows: RankedRow[] = [
    ...preview.primers.map((primer) => ({ ...primer, rank: 0, score: 0, signals: {} })),
    ...ranked.map((result, index) => ({ ...result, rank: index + 1, outdated: outdatedOf(result) })),
  ];
  const inBlock = rows.filter(isInBlock);
  const leftOut = rows.filter((row) => !inBlock.includes(row));
  const list = { showBanks, top: preview.results[0]?.score ?? 1, onOpen: setOpened };
  return (
    <>
      {rows.length === 0 && (
        <EmptyState
          icon={SearchX}
          title="Nothing recalled"
          description="No memory that passes the filters matches this query. If you expected one, ask why not."
        />
      )}
      {inBlock.length > 0 && <RankingList label="In the block" rows={inBlock} {...list} />}
      {leftOut.length > 0 && (
        <Section title="Left out" description="The model would not see these. Each says why.">
          <RankingList label="Left out" rows={leftOut} {...list} />
        </Section>
      )}
      {opened && <MemoryPanel bank={opened.bank_id} id={opened.id} onClose={() => setOpened(null)} />}
    </>
  );
}
