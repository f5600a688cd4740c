"use client";

import { Plus } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { useQueryStates } from "nuqs";
import { type ReactNode, useRef } from "react";
import { useBank } from "@/components/banks/bank-context";
import { Loaded } from "@/components/data/loaded";
import { SearchToggle } from "@/components/memory/search-toggle";
import { useMemoryChanges } from "@/components/memory/use-memory-changes";
import { NEW_MEMORY, useOpenMemory } from "@/components/navigation/panel-params";
import { MemoryPanel } from "@/components/panel/memory-panel";
import { ExportMenu } from "@/components/transfer/export-menu";
import { ImportButton } from "@/components/transfer/import-button";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { SearchInput } from "@/components/ui/input";
import { Loading } from "@/components/ui/states";
import { useShortcut } from "@/components/ui/use-shortcut";
import { BulkActions } from "./bulk-actions";
import { DisplayMenu } from "./display-menu";
import { EmptyList } from "./empty-list";
import { FilterBar } from "./filter-bar";
import { columnParams, filterParams, isFiltered, searchParams, sortParams } from "./filters";
import { ListFooter } from "./list-footer";
import { MemoryTable } from "./memory-table";
import { type Row, useMemoryRows } from "./use-memory-rows";
import { useNewToYou } from "./use-new-to-you";
import { useSelection } from "./use-selection";

export function MemoryList(): ReactNode {
  const { id: bank, name, canWrite } = useBank();
  const router = useRouter();
  const address = useSearchParams();
  const [filters, setFilters] = useQueryStates(filterParams);
  const [searching, setSearching] = useQueryStates(searchParams);
  const [chosenOrder, setSorting] = useQueryStates(sortParams);
  const [{ show: shown }, setColumns] = useQueryStates(columnParams);
  const [openId, open] = useOpenMemory();
  const view = useMemoryRows(bank, filters, searching, chosenOrder);
  const { query, rows } = view;
  const sorting = view.isFound ? null : chosenOrder;
  const selection = useSelection(rows, filters.scope);
  const isWhole = !isFiltered(filters) && filters.scope !== "archived" && !view.isStale;
  const news = useNewToYou(bank, rows, openId, isWhole);
  const changes = useMemoryChanges(bank);
  const searchBox = useRef<HTMLInputElement>(null);
  const create = (): void => open(NEW_MEMORY);
  // One request changes one bank.
  const canSelect = canWrite && !view.isAcrossBanks && rows.every(({ bank_id }) => bank_id === bank);

  useShortcut("/", () => searchBox.current?.select());
  useShortcut("n", create, { enabled: canWrite });
  useShortcut("escape", selection.clear, { enabled: openId === null && selection.memories.length > 0 });

  /** A memory of another bank opens there, beside the same search. */
  function openRow({ bank_id, id }: Row): void {
    const there = new URLSearchParams(address);
    there.set("memory", id);
    if (bank_id === bank) open(id);
    else router.push(`/banks/${bank_id}?${there}`);
  }

  function archive(memories: Row[]): void {
    selection.clear();
    void changes.archive(memories, !memories.every((memory) => memory.is_archived));
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <h1 className="sr-only">Memories in {name}</h1>
      <div className="flex shrink-0 flex-wrap items-center gap-2 px-4 pt-3 pb-1.5">
        <div
          className={cn(
            "mr-auto flex max-w-xl flex-1 items-center gap-1.5 max-sm:max-w-none max-sm:basis-full",
            filters.q ? "basis-80" : "basis-36",
          )}
        >
          <SearchInput
            ref={searchBox}
            label="Search memories"
            className="min-w-0 flex-1"
            value={filters.q}
            onChange={(event) => setFilters({ q: event.target.value })}
          />
          {filters.q && (
            <>
              <SearchToggle isOn={searching.exact} onChange={(exact) => setSearching({ exact })}>
                Exact text
              </SearchToggle>
              <SearchToggle isOn={searching.all_banks} onChange={(all_banks) => setSearching({ all_banks })}>
                All banks
              </SearchToggle>
            </>
          )}
        </div>
        <div className="flex gap-2 max-sm:flex-1">
          {canWrite && <ImportButton bank={bank} />}
          <ExportMenu bank={bank} />
          {canWrite && (
            <Button variant="primary" icon={Plus} className="max-sm:ml-auto" onClick={create}>
              New memory
            </Button>
          )}
        </div>
      </div>
      <FilterBar {...{ bank, filters, setFilters }}>
        <DisplayMenu {...{ sorting, setSorting, shown }} setShown={(show) => setColumns({ show })} />
      </FilterBar>
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
        <Loaded query={query} loading={<Loading rows={10} className="p-4" />}>
          {() =>
            rows.length > 0 || view.loadMore ? (
              <MemoryTable
                {...{ bank, view, shown, sorting, setSorting, openId }}
                isNew={news.isNew}
                selection={canSelect ? selection : null}
                onOpen={openRow}
                onArchive={archive}
              />
            ) : (
              !view.isStale &&
              !view.hasMore && (
                <EmptyList {...{ filters, setFilters, searching, setSearching }} onCreate={create} />
              )
            )
          }
        </Loaded>
      </div>
      <div className="@container flex h-10 shrink-0 items-center gap-2 border-t px-4">
        {canSelect && selection.memories.length > 0 ? (
          <BulkActions bank={bank} selection={selection} onArchive={archive} />
        ) : (
          <ListFooter {...{ bank, view, news, openId }} onOpen={open} />
        )}
        {query.data && query.error && (
          <Button size="sm" className="ml-auto text-danger" onClick={() => query.refetch()}>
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
