"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorState, Loading } from "@/components/ui/states";

interface Query<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

interface LoadedProps<Data> {
  query: Query<Data>;
  loading?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** A query's loading and error states. What has loaded stays in view when a reload fails, unless it is gone. */
export function Loaded<Data>({ query, loading = <Loading />, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : loading;
}

interface PagedQuery {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage: () => unknown;
}

export function LoadMore({ query }: { query: PagedQuery }): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <Button
      size="sm"
      className="self-center"
      loading={query.isFetchingNextPage}
      onClick={() => query.fetchNextPage()}
    >
      Load more
    </Button>
  );
}
