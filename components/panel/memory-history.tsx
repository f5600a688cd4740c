"use client";

import { ArrowRight, RotateCcw } from "lucide-react";
import { useQueryStates } from "nuqs";
import { type ReactNode, useEffect } from "react";
import { useChange, usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import type { Revision } from "@/components/diff/contents";
import { AuthorName } from "@/components/memory/author";
import { TextLine } from "@/components/memory/text-line";
import { lineOf } from "@/components/memory/title";
import { useMemoryChanges } from "@/components/memory/use-memory-changes";
import { panelParams } from "@/components/navigation/panel-params";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { SelectField } from "@/components/ui/field";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Memory } from "@/lib/contract/schemas/memory";
import { type Moment, timelineOf } from "./timeline";
import { VersionDiff } from "./version-diff";

const VERSIONS_PER_PAGE = 25;
const EVENTS_PER_PAGE = 50;

interface MemoryHistoryProps {
  bank: string;
  memory: Memory;
  canRestore: boolean;
  /** A visitor to a public bank sees its versions, but not its activity. */
  isMember: boolean;
}

export function MemoryHistory({ bank, memory, canRestore, isMember }: MemoryHistoryProps): ReactNode {
  const [{ from_version, to_version }, setParams] = useQueryStates(panelParams);
  const query = usePages("listVersions", { bank, id: memory.id, limit: VERSIONS_PER_PAGE });
  const changes = useMemoryChanges(bank);
  const restoring = useChange("restoreVersion", {
    onSuccess(restored, { version }, requestId) {
      changes.announce(`Restored version ${version}`, restored, requestId);
      void setParams({ from_version: null, to_version: null });
    },
  });

  const older =
    query.data?.flatMap((page) => page.versions).filter(({ version }) => version < memory.version) ?? [];
  const revisions: Revision[] = [memory, ...older];
  const from = revisions.find(({ version }) => version === from_version) ?? older[0];
  const to = revisions.find(({ version }) => version === to_version) ?? memory;
  const options = revisions.map(({ version }) => ({
    value: String(version),
    label: `Version ${version}${version === memory.version ? " (current)" : ""}`,
  }));

  const activity = usePages(
    "listActivity",
    isMember ? { bank, memory_id: memory.id, limit: EVENTS_PER_PAGE } : null,
  );
  const events = activity.data?.flatMap((page) => page.events) ?? [];
  // The timeline ends where either list does, so that it has no gap.
  const oldestKnown = activity.hasNextPage ? (events.at(-1)?.after?.version ?? 0) : 0;
  const lacksEvents = oldestKnown >= (revisions.at(-1)?.version ?? 1);
  const moments = timelineOf(
    revisions.filter(({ version }) => version >= oldestKnown),
    events,
  );
  if (lacksEvents && events.at(-1)?.before?.version === oldestKnown) moments.pop();

  const { fetchNextPage } = query;
  const oldestWanted = Math.min(from_version ?? memory.version, to_version ?? memory.version);
  const needsOlder =
    query.hasNextPage && !query.isFetching && !query.isError && oldestWanted < (older.at(-1)?.version ?? 0);
  useEffect(() => {
    if (needsOlder) void fetchNextPage();
  }, [needsOlder, fetchNextPage]);

  function restore(version: number): void {
    restoring.mutate({ bank, id: memory.id, version, if_version: memory.version });
  }

  return (
    <Loaded query={query}>
      {() => (
        <div className="flex flex-col gap-4">
          {from && (
            <>
              <div className="flex items-end gap-2">
                <SelectField
                  label="Compare"
                  className="flex-1"
                  options={options}
                  value={from.version}
                  onChange={(event) => setParams({ from_version: Number(event.target.value) })}
                />
                <ArrowRight aria-hidden className="mb-2.25 size-3.5 shrink-0 text-muted" />
                <SelectField
                  label="With"
                  className="flex-1"
                  options={options}
                  value={to.version}
                  onChange={(event) => setParams({ to_version: Number(event.target.value) })}
                />
              </div>
              <VersionDiff before={from} after={to} />
            </>
          )}
          <ol aria-label="Timeline" className={cn("-mx-4", from ? "border-t pt-2" : "-mt-2")}>
            {moments.map((moment) => {
              const { revision } = moment;
              return (
                <TimelineRow
                  key={moment.name}
                  moment={moment}
                  isCompared={from !== undefined && (revision === from || revision === to)}
                  onCompare={() =>
                    setParams({
                      from_version: revision === memory ? null : revision?.version,
                      to_version: null,
                    })
                  }
                >
                  {revision === memory && <Badge tone="accent">Current</Badge>}
                  {revision && revision !== memory && canRestore && (
                    <Button
                      size="sm"
                      icon={RotateCcw}
                      aria-label="Restore this version"
                      className="relative"
                      loading={restoring.isPending && restoring.variables.version === revision.version}
                      onClick={() => restore(revision.version)}
                    >
                      Restore
                    </Button>
                  )}
                </TimelineRow>
              );
            })}
          </ol>
          <LoadMore query={lacksEvents ? activity : query} />
        </div>
      )}
    </Loaded>
  );
}

interface TimelineRowProps {
  moment: Moment;
  isCompared: boolean;
  onCompare: () => void;
  children: ReactNode;
}

function TimelineRow({ moment, isCompared, onCompare, children }: TimelineRowProps): ReactNode {
  const { revision, author, at } = moment;
  const changes = moment.changes.join(" · ");
  return (
    <li
      className={cn(
        "relative flex items-start gap-3 px-4 py-2",
        "before:absolute before:inset-y-0 before:left-5 before:w-px before:bg-line-strong first:before:top-4 last:before:bottom-[calc(100%-1rem)]",
        revision && "hover:bg-subtle",
        isCompared && "bg-canvas",
      )}
    >
      <span
        aria-hidden
        className={cn(
          "relative mt-1.5 size-2.25 shrink-0 rounded-full border",
          revision ? "border-muted bg-muted" : "border-muted bg-surface",
          isCompared && "border-accent bg-accent",
        )}
      />
      <div className="min-w-0 flex-1">
        {revision ? (
          <>
            <button
              type="button"
              onClick={onCompare}
              title="Compare with the current version"
              className="text-left after:absolute after:inset-0"
            >
              <span className="mr-1 font-medium">Version {revision.version}</span> {changes}
            </button>
            <p className="wrap-anywhere line-clamp-2 text-muted">
              <TextLine text={lineOf(revision)} />
            </p>
          </>
        ) : (
          <p>{changes}</p>
        )}
        <p className="flex items-center gap-1 text-muted text-xs">
          <AuthorName author={author} /> · <RelativeTime time={at} className="relative" />
        </p>
      </div>
      {children}
    </li>
  );
}
