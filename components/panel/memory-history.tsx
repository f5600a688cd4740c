"use client";

import { ArrowRight, History, RotateCcw } from "lucide-react";
import { useQueryStates } from "nuqs";
import { type ReactNode, useEffect } from "react";
import { useChange, usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { differingFields, type Revision } from "@/components/diff/contents";
import { AuthorName } from "@/components/memory/author";
import { FIELD_LABELS } from "@/components/memory/labels";
import { useMemoryChanges } from "@/components/memory/use-memory-changes";
import { panelParams } from "@/components/navigation/panel-params";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { SelectField } from "@/components/ui/field";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState } from "@/components/ui/states";
import type { Memory } from "@/lib/contract/schemas/memory";
import { VersionDiff } from "./version-diff";

const VERSIONS_PER_PAGE = 25;

export function MemoryHistory({
  bank,
  memory,
  canRestore,
}: {
  bank: string;
  memory: Memory;
  canRestore: boolean;
}): ReactNode {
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

  const { refetch, fetchNextPage } = query;
  useEffect(() => {
    // The open memory stays current, and a new version of it means a new entry here.
    if (memory.version > 1) void refetch({ cancelRefetch: false });
  }, [memory.version, refetch]);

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
          {from ? (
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
          ) : (
            <EmptyState
              icon={History}
              title="No earlier versions"
              description="Each edit keeps the version that it replaces, with who made it and when."
              className="py-6"
            />
          )}
          <ol aria-label="Versions" className="-mx-4 divide-y border-y">
            {revisions.map((revision, index) => (
              <VersionRow
                key={revision.version}
                revision={revision}
                previous={revisions[index + 1]}
                isCompared={revision === from || revision === to}
                onCompare={() =>
                  setParams({ from_version: index === 0 ? null : revision.version, to_version: null })
                }
              >
                {index === 0 && <Badge tone="accent">Current</Badge>}
                {index > 0 && canRestore && (
                  <Button
                    size="sm"
                    icon={RotateCcw}
                    className="relative"
                    loading={restoring.isPending && restoring.variables.version === revision.version}
                    onClick={() => restore(revision.version)}
                  >
                    Restore this version
                  </Button>
                )}
              </VersionRow>
            ))}
          </ol>
          <LoadMore query={query} />
        </div>
      )}
    </Loaded>
  );
}

function describe(revision: Revision, previous: Revision | undefined): string {
  if (!previous) return revision.version === 1 ? "Created" : "Edited";
  const fields = differingFields(previous, revision).map((field) =>
    field === "memory_at" ? "time" : FIELD_LABELS[field].toLowerCase(),
  );
  return fields.length > 0 ? `Changed ${fields.join(", ")}` : "Rewritten as it was";
}

interface VersionRowProps {
  revision: Revision;
  previous: Revision | undefined;
  isCompared: boolean;
  onCompare: () => void;
  children: ReactNode;
}

function VersionRow({ revision, previous, isCompared, onCompare, children }: VersionRowProps): ReactNode {
  return (
    <li
      className={cn(
        "relative flex items-center gap-3 px-4 py-2 hover:bg-subtle",
        isCompared && "bg-canvas shadow-[inset_2px_0_var(--color-accent)]",
      )}
    >
      <div className="min-w-0 flex-1">
        <button
          type="button"
          onClick={onCompare}
          title="Compare with the current version"
          className="block max-w-full truncate text-left after:absolute after:inset-0"
        >
          <span className="font-medium">Version {revision.version}</span>{" "}
          <span className="ml-1 text-muted">{describe(revision, previous)}</span>
        </button>
        <p className="flex items-center gap-1 text-muted text-xs">
          <AuthorName author={revision.author} /> ·{" "}
          <RelativeTime time={revision.written_at} className="relative" />
        </p>
      </div>
      {children}
    </li>
  );
}
