"use client";

import { Plus } from "lucide-react";
import { useQueryStates } from "nuqs";
import { type ReactNode, useRef } from "react";
import { useBank } from "@/components/banks/bank-context";
import { Loaded } from "@/components/data/loaded";
import { useMemoryChanges } from "@/components/memory/use-memory-changes";
import { NEW_MEMORY, useOpenMemory } from "@/components/navigation/panel-params";
import { MemoryPanel } from "@/components/panel/memory-panel";
import { ExportMenu } from "@/components/transfer/export-menu";
import { ImportButton } from "@/components/transfer/import-button";
import { Button } from "@/components/ui/button";
import { plural } from "@/components/ui/format";
import { SearchInput } from "@/components/ui/input";
import { Loading } from "@/components/ui/states";
import { useShortcut } from "@/components/ui/use-shortcut";
import { BulkActions } from "./bulk-actions";
import { EmptyList } from "./empty-list";
import { FilterBar } from "./filter-bar";
import { filterParams, sortParams } from "./filters";
import { MemoryTable } from "./memory-table";
import { useMemoryRows } from "./use-memory-rows";
import { useSelection } from "./use-selection";

export function MemoryList(): ReactNode {
  const { id: bank, name, canWrite } = useBank();
  const [filters, setFilters] = useQueryStates(filterParams);
  const [sorting, setSorting] = useQueryStates(sortParams);
  const [openId, open] = useOpenMemory();
  const { query, rows, total, search, viewId } = useMemoryRows(bank, filters, sorting);
  const selection = useSelection(rows);
  const changes = useMemoryChanges(bank);
  const searchBox = useRef<HTMLInputElement>(null);
  const create = (): void => open(NEW_MEMORY);

  useShortcut("/", () => searchBox.current?.select());
  useShortcut("n", create, { enabled: canWrite });
  useShortcut("escape", selection.clear, { enabled: openId === null && selection.memories.length > 0 });

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <h1 className="sr-only">Memories in {name}</h1>
      <div className="flex shrink-0 flex-wrap items-center gap-2 px-4 pt-3 pb-1.5">
        <SearchInput
          ref={searchBox}
          label="Search memories"
          className="mr-auto max-w-md flex-1 basis-36 max-sm:max-w-none max-sm:basis-full"
          value={filters.q}
          onChange={(event) => setFilters({ q: event.target.value })}
        />
        {canWrite && <ImportButton bank={bank} />}
        <ExportMenu bank={bank} />
        {canWrite && (
          <Button variant="primary" icon={Plus} className="max-sm:ml-auto" onClick={create}>
            New memory
          </Button>
        )}
      </div>
      <FilterBar {...{ bank, filters, setFilters, sorting, setSorting }} />
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
        <Loaded query={query} loading={<Loading rows={10} className="p-4" />}>
          {() =>
            rows.length > 0 || query.hasNextPage ? (
              <MemoryTable
                {...{ rows, total, search, viewId, sorting, setSorting, openId }}
                selection={canWrite ? selection : null}
                onOpen={open}
                onArchive={(memories) =>
                  changes.archive(memories, !memories.every((memory) => memory.is_archived))
                }
                loadMore={
                  query.hasNextPage && !query.isFetching && !query.isError ? query.fetchNextPage : null
                }
              />
            ) : (
              !query.isPlaceholderData && (
                <EmptyList filters={filters} setFilters={setFilters} onCreate={create} />
              )
            )
          }
        </Loaded>
      </div>
      <div className="flex min-h-10 shrink-0 items-center gap-3 border-t px-4">
        {selection.memories.length > 0 ? (
          <BulkActions bank={bank} selection={selection} />
        ) : (
          <p role="status" className="text-muted text-xs tabular-nums">
            {total !== undefined && plural(total, "memory", "memories")}
          </p>
        )}
        {query.data && query.isError && (
          <Button
            size="sm"
            className="ml-auto text-danger"
            onClick={() => (query.isFetchNextPageError ? query.fetchNextPage() : query.refetch())}
          >
            Not up to date. Try again
          </Button>
        )}
      </div>
      {openId && (
        <MemoryPanel bank={bank} id={openId} onClose={() => open(null)} onCreated={({ id }) => open(id)} />
      )}
    </div>
  );
}
