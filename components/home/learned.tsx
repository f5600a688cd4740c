"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { AuthorName } from "@/components/memory/author";
import { MemoryLine } from "@/components/memory/text-line";
import { isGeneratedKey } from "@/components/memory/title";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { Loading } from "@/components/ui/states";
import { useIsInBrowser } from "@/components/ui/use-is-in-browser";
import type { OutputOf } from "@/lib/contract";
import { useLastVisit } from "./use-last-visit";

type Memory = OutputOf<"listLearned">["memories"][number];
type Run = [Memory, ...Memory[]];

interface LearnedProps {
  onOpen: (memory: Memory) => void;
}

const LINES_AT_FIRST = 3;
const EARLIER_RUNS = 3;

/** What was written outside any run is grouped by who wrote it. */
function byRun(memories: Memory[]): Run[] {
  const runs = new Map<string, Run>();
  for (const memory of memories) {
    const name = JSON.stringify([memory.bank_id, memory.author.name, memory.run_id]);
    runs.get(name)?.push(memory) ?? runs.set(name, [memory]);
  }
  return [...runs.values()];
}

function RunGroup({ run, onOpen }: LearnedProps & { run: Run }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const [{ author, bank_id, bank_name, run_id, written_at }] = run;
  const shown = showsAll || run.length <= LINES_AT_FIRST + 1 ? run : run.slice(0, LINES_AT_FIRST);
  return (
    <li className="flex flex-col">
      <div className="flex items-center justify-between gap-2 font-medium text-xs">
        <AuthorName author={author} />
        <RelativeTime time={written_at} className="font-normal text-muted" />
      </div>
      <Link
        href={`/banks/${bank_id}/activity${run_id ? `?${new URLSearchParams({ run: run_id })}` : ""}`}
        prefetch={false}
        className="truncate pl-4.5 text-muted text-xs leading-6 hover:text-ink"
      >
        {bank_name}
        {run_id && (isGeneratedKey(run_id) ? " · one run" : ` · run ${run_id}`)}
      </Link>
      <ul className="ml-1.5 border-l pl-1">
        {shown.map((memory) => (
          <li key={memory.id}>
            <button
              type="button"
              onClick={() => onOpen(memory)}
              className="w-full rounded-md px-1.75 py-1 text-left hover:bg-subtle"
            >
              <span className="wrap-anywhere line-clamp-2">
                <MemoryLine memory={memory} />
              </span>
            </button>
          </li>
        ))}
        {shown.length < run.length && (
          <li>
            <button
              type="button"
              onClick={() => setShowsAll(true)}
              className="h-6 px-1.75 text-muted text-xs hover:text-ink"
            >
              {run.length - shown.length} more
            </button>
          </li>
        )}
      </ul>
    </li>
  );
}

function Runs({ label, runs, onOpen }: LearnedProps & { label: string; runs: Run[] }): ReactNode {
  return (
    <ul aria-label={label} className="flex flex-col gap-4">
      {runs.map((run) => (
        <RunGroup key={run.at(-1)?.id} run={run} onOpen={onOpen} />
      ))}
    </ul>
  );
}

function SinceLastVisit({ memories, has_more, onOpen }: LearnedProps & OutputOf<"listLearned">): ReactNode {
  const seenTo = useLastVisit(memories[0]?.written_at);
  const fresh = memories.filter(({ written_at }) => written_at > seenTo);
  const earlier = byRun(memories.slice(fresh.length)).slice(0, EARLIER_RUNS);
  if (memories.length === 0)
    return <p className="text-muted">What your agents save will show here, run by run.</p>;
  return (
    <>
      {fresh.length > 0 ? (
        <Runs label="New" runs={byRun(fresh)} onOpen={onOpen} />
      ) : (
        <p className="text-muted">Nothing new.</p>
      )}
      {earlier.length > 0 && (
        <>
          <h3 className="mt-2 border-t pt-3 font-medium text-muted text-xs">Earlier</h3>
          <Runs label="Earlier" runs={earlier} onOpen={onOpen} />
        </>
      )}
      <ButtonLink href="/activity" prefetch={false} size="sm" className="self-start">
        {has_more && earlier.length === 0 ? "See the rest in Activity" : "All activity"}
      </ButtonLink>
    </>
  );
}

export function Learned({ onOpen }: LearnedProps): ReactNode {
  const query = useOperation("listLearned", {});
  const isInBrowser = useIsInBrowser();
  return (
    <Section title="Learned since your last visit">
      <Loaded query={query}>
        {(learned) => (isInBrowser ? <SinceLastVisit {...learned} onOpen={onOpen} /> : <Loading />)}
      </Loaded>
    </Section>
  );
}
