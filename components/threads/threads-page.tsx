"use client";

import { MessagesSquare } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { threadTitleOf } from "@/components/memory/title";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { formatCount } from "@/components/ui/format";
import { SearchInput } from "@/components/ui/input";
import { Page, PageHeader } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState } from "@/components/ui/states";
import { Table, Td, Th } from "@/components/ui/table";
import { useDebounced } from "@/components/ui/use-debounced";
import { useOrigin } from "@/components/ui/use-origin";
import { useShortcut } from "@/components/ui/use-shortcut";
import { ThreadReader } from "./thread-reader";

const params = { thread: parseAsString, search: parseAsString.withDefault("") };

export function ThreadsPage(): ReactNode {
  const bank = useBank();
  const [{ thread: openId, search: typed }, setParams] = useQueryStates(params);
  const search = useDebounced(typed);
  const threads = usePages(
    "listThreads",
    { bank: bank.id, search: search || undefined, order: "desc", limit: 50 },
    { keepPrevious: true },
  );
  const rows = threads.data?.flatMap((page) => page.threads) ?? [];
  const open = (id: string | null): void =>
    void setParams({ thread: id }, { history: openId ? "replace" : "push" });

  function step(by: number): void {
    const next = rows[rows.findIndex(({ id }) => id === openId) + by];
    if (next) open(next.id);
  }
  useShortcut("j", () => step(1));
  useShortcut("k", () => step(-1));

  const empty = search ? (
    <EmptyState
      icon={MessagesSquare}
      title="No thread has that title"
      action={<Button onClick={() => setParams({ search: null })}>Clear the search</Button>}
    />
  ) : (
    <NoThreads bank={bank.id} />
  );
  return (
    <Page>
      <PageHeader
        title="Threads"
        description="Conversations, with their messages in order."
        actions={
          <SearchInput
            label="Search titles"
            maxLength={255}
            value={typed}
            onChange={(event) => setParams({ search: event.target.value })}
          />
        }
      />
      <Loaded query={threads}>
        {() =>
          rows.length === 0 ? (
            empty
          ) : (
            <Table label="Threads">
              <thead>
                <tr>
                  <Th className="w-full">Title</Th>
                  <Th className="text-right">Messages</Th>
                  <Th className="text-right">Began</Th>
                </tr>
              </thead>
              <tbody>
                {rows.map(({ id, title, message_count, created_at }) => (
                  <tr key={id} className={cn("relative", id === openId && "bg-strong")}>
                    <Td className="max-w-0">
                      <button
                        type="button"
                        onClick={() => open(id)}
                        className="block max-w-full truncate text-left font-medium after:absolute after:inset-0"
                      >
                        {threadTitleOf({ title })}
                      </button>
                    </Td>
                    <Td className="text-right tabular-nums">{formatCount(message_count)}</Td>
                    <Td className="text-right text-muted">
                      <RelativeTime time={created_at} />
                    </Td>
                  </tr>
                ))}
              </tbody>
            </Table>
          )
        }
      </Loaded>
      <LoadMore query={threads} />
      {openId && <ThreadReader id={openId} onClose={() => open(null)} />}
    </Page>
  );
}

function NoThreads({ bank }: { bank: string }): ReactNode {
  const command = [
    `curl ${useOrigin()}/api/v1/banks/${bank}/threads`,
    `-H "Authorization: Bearer $CAIRN_API_KEY" -H 'Content-Type: application/json'`,
    `-d '{"title": "First conversation"}'`,
  ].join(" \\\n  ");
  return (
    <EmptyState
      icon={MessagesSquare}
      title="No threads yet"
      description="Agents save threads through the store, and an imported chat export becomes threads."
    >
      <CodeSnippet title="From a terminal" code={command} />
    </EmptyState>
  );
}
