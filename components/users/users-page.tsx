"use client";

import { Users } from "lucide-react";
import Link from "next/link";
import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { formatCount } from "@/components/ui/format";
import { SearchInput } from "@/components/ui/input";
import { Page, PageHeader } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState } from "@/components/ui/states";
import { Table, Td, Th } from "@/components/ui/table";
import { useDebounced } from "@/components/ui/use-debounced";
import { useOrigin } from "@/components/ui/use-origin";
import type { User } from "@/lib/contract/schemas/user";
import { userHref } from "./user-href";

export function UsersPage(): ReactNode {
  const [typed, setTyped] = useQueryState("search", parseAsString.withDefault(""));
  const search = useDebounced(typed);
  const users = usePages("listUsers", { search: search || undefined, limit: 50 }, { keepPrevious: true });
  const noMatch = (
    <EmptyState
      icon={Users}
      title="No user has that name"
      action={<Button onClick={() => setTyped(null)}>Clear the search</Button>}
    />
  );

  return (
    <Page>
      <PageHeader
        title="Users"
        description="The people whom your agents serve, and what is remembered about each."
        actions={
          <SearchInput
            label="Search users"
            maxLength={250}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        }
      />
      <Loaded query={users}>
        {(pages) => {
          const rows = pages.flatMap((page) => page.users);
          if (rows.length > 0) return <UserTable users={rows} />;
          return search ? noMatch : <NoUsers />;
        }}
      </Loaded>
      <LoadMore query={users} />
    </Page>
  );
}

function UserTable({ users }: { users: User[] }): ReactNode {
  return (
    <Table label="Users">
      <thead>
        <tr>
          <Th className="w-full">User</Th>
          <Th className="text-right">Facts</Th>
          <Th className="text-right">Sessions</Th>
          <Th className="text-right">Last active</Th>
        </tr>
      </thead>
      <tbody>
        {users.map(({ user, bank_id, is_shared, facts, sessions, last_active_at }) => (
          <tr key={bank_id} className="relative">
            <Td className="max-w-0">
              <div className="flex items-center gap-2">
                <Link
                  href={userHref(is_shared ? bank_id : user)}
                  prefetch={false}
                  className="block truncate font-medium after:absolute after:inset-0"
                >
                  {user}
                </Link>
                {is_shared && <Badge icon={Users}>Shared with you</Badge>}
              </div>
            </Td>
            <Td className="text-right tabular-nums">{formatCount(facts)}</Td>
            <Td className="text-right tabular-nums">{formatCount(sessions)}</Td>
            <Td className="text-right text-muted">
              <RelativeTime time={last_active_at} />
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function NoUsers(): ReactNode {
  const command = [
    `curl ${useOrigin()}/api/v1/users/alice/memory-tool`,
    `-H "Authorization: Bearer $CAIRN_API_KEY" -H 'Content-Type: application/json'`,
    `-d '{"op": "record", "scope": "user", "key": "diet", "content": "Is vegetarian."}'`,
  ].join(" \\\n  ");
  return (
    <EmptyState
      icon={Users}
      title="No users yet"
      description="A user appears when an agent starts a session or records a fact for them."
    >
      <CodeSnippet title="From a terminal" code={command} />
    </EmptyState>
  );
}
